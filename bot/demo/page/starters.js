// The things to try, each with one click.

import { focusLine, type } from "./composer.js";
import { button, byId, make } from "./dom.js";
import { notify } from "./requests.js";
import { become, openChannel } from "./side.js";
import { ask } from "./socket.js";
import { channelTitle, currentChannel, hasCommands, person, state } from "./state.js";

/** @import {Starter} from "./types.js" */

const list = byId("starters", HTMLElement);

/** @param {Starter[]} starters */
export function offerStarters(starters) {
  const buttons = starters.map((starter) => {
    /** @param {MouseEvent} event */
    const onClick = (event) => event.detail > 1 || start(starter); // A double click starts one.
    return button({}, onClick, make("b", {}, starter.title), make("span", {}, starter.about));
  });
  list.replaceChildren(...buttons);
}

/** @param {Starter} starter */
async function start({ title, line, in_friends_chat }) {
  const here = currentChannel();
  const { error, channel, handle } = await ask({ type: "place", channel: here.id, starter: title });
  if (handle && handle !== person(state.me)?.handle) await become(handle);
  const place = state.channels.find(({ id }) => id === channel);
  if (!place) return notify(error ?? "");
  const hasMoved = place.id !== here.id;
  if (hasMoved) openChannel(place);
  focusLine();
  if (!(await type(line))) return;
  if (in_friends_chat) {
    const friend = person(place.between.find((id) => id !== state.me));
    notify(`You are ${person(state.me)?.name}. Play as ${friend?.name} to answer.`, "remark");
  } else if (hasMoved) {
    const isBarred = here.between.length === 1 || !hasCommands(here);
    const why = isBarred ? "That cannot start in" : "You have a round open in";
    notify(`${why} ${channelTitle(here)}, so this is ${channelTitle(place)}.`, "remark");
  }
}

byId("to-starters", HTMLButtonElement).addEventListener("click", () => {
  byId("scroller", HTMLElement).scrollTop = 0;
  list.querySelector("button")?.focus();
});
