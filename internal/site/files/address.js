// The address bar, and this tab's entry in the history. The entry's state lasts
// through a reload and is shown nowhere, so it holds the code while that is hidden.
"use strict";

class Address {
  constructor() {
    // A link that a chat program has cut short may end in half of an escape.
    const fragment = location.hash.slice(1).replace(/%.?$/, "");
    let linked = fragment;
    try {
      linked = decodeURIComponent(fragment);
    } catch {
      // The game says what is wrong with the code.
    }
    this.state = { code: linked, entered: false, storageCode: "", guarded: false, ...history.state };
    this.url = location.href;
    addEventListener("popstate", ({ state }) => {
      if (state === null) { // Another room's link has been opened in this tab.
        history.replaceState({ storageCode: this.state.storageCode }, "");
        location.reload();
        return;
      }
      this.wentBack = !state.guarded;
      this.state.guarded = state.guarded;
      history.replaceState(this.state, "", this.url);
    });
    onGesture(() => this.#guard());
  }

  // guard adds an entry to the history, for Back to take in place of leaving the page.
  // Browsers skip an entry that was added with no gesture, so Back twice in a row does leave.
  #guard() {
    if (this.state.guarded || navigator.userActivation?.isActive === false) return;
    history.replaceState(this.state, "", location.pathname + location.search); // with no code, which may be hidden later
    this.state.guarded = true;
    history.pushState(this.state, "", this.url);
  }

  // takeBack reports whether the player has gone back since it was last called.
  takeBack() {
    const { wentBack = false } = this;
    this.wentBack = false;
    return wentBack;
  }

  // code is the room that the tab is in or is to join, and entered says whether it has been in it.
  get code() { return this.state.code; }
  get entered() { return this.state.entered; }

  // storageCode is the code that last unlocked the player's files: see internal/localstore.
  get storageCode() { return this.state.storageCode; }

  rememberForStorage(code) {
    this.state.storageCode = code;
    history.replaceState(this.state, "");
  }

  // show puts url in the address bar, and notes the room for a reload.
  show(url, code, entered) {
    Object.assign(this.state, { code, entered });
    this.url = url;
    history.replaceState(this.state, "", url);
  }
}
