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
    this.state = { code: linked, entered: false, storageCode: "", ...history.state };
    addEventListener("hashchange", () => {
      // Another room's link has been opened in this tab.
      history.replaceState({ storageCode: this.state.storageCode }, "");
      location.reload();
    });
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
    history.replaceState(this.state, "", url);
  }
}
