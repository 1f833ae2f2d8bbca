// Keeping the screen lit.
"use strict";

// screenKeeper returns a function that says whether the screen must stay lit.
function screenKeeper(sound) {
  const { hold, release } = navigator.wakeLock ? wakeLock() : playingVideo(sound);
  let wanted = false;
  const update = () => wanted && !document.hidden ? hold() : release();
  // A browser ends either way when the page is hidden, and may have refused it for want of a gesture.
  document.addEventListener("visibilitychange", update);
  onGesture(() => wanted && update());
  return lit => {
    wanted = lit;
    update();
  };
}

// wakeLock exists only over HTTPS.
function wakeLock() {
  let lock = Promise.resolve(null);
  return {
    hold() { lock = lock.then(held => held && !held.released ? held : navigator.wakeLock.request("screen")).catch(() => null); },
    release() { lock = lock.then(held => held?.release()).catch(() => null); },
  };
}

// playingVideo is for plain HTTP: no browser lets the screen sleep while it shows a
// video. This one is a stream from a tiny canvas, so there is no file to fetch.
function playingVideo(sound) {
  const video = document.getElementById("awake");
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  if (!canvas.captureStream) return { hold() {}, release() {} };
  const paint = () => canvas.getContext("2d").fillRect(0, 0, 16, 16);
  let painting = null;
  let context = null; // that the stream's silence comes from

  const play = () => {
    if (context !== sound.context) {
      context = sound.context;
      paint();
      // WebKit counts only a video that has sound and is not muted. Other browsers play a muted one with no gesture.
      const silence = isWebKit ? context.createMediaStreamDestination().stream.getTracks() : [];
      video.muted = !isWebKit;
      video.srcObject = new MediaStream([...canvas.captureStream().getTracks(), ...silence]);
    }
    video.play().catch(() => {});
  };
  // A song starts at no gesture, but WebKit lets a video that has once played in one play again.
  let allowed = !isWebKit;
  onGesture(() => {
    if (allowed || painting !== null) return;
    play();
    allowed = !video.paused;
    video.pause();
  });
  return {
    hold() {
      painting ??= setInterval(paint, 500);
      play();
    },
    release() {
      clearInterval(painting);
      painting = null;
      video.pause();
    },
  };
}
