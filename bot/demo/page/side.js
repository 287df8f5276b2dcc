// The side bar: channels, members, a member's name and language, and the phone switch.

import { focusLine } from "./composer.js";
import { button, byId, make, refill } from "./dom.js";
import { showAll } from "./posts.js";
import { ask } from "./socket.js";
import {
  addressWith,
  avatar,
  channelTitle,
  currentChannel,
  hasCommands,
  person,
  remember,
  setting,
  state,
} from "./state.js";

/** @import {Channel, Person} from "./types.js" */

const dialog = byId("profile", HTMLDialogElement);
const name = byId("profile-name", HTMLInputElement);
const language = byId("profile-language", HTMLSelectElement);
const mistake = byId("profile-error", HTMLElement);
const phone = byId("phone", HTMLButtonElement);

export function showSide() {
  const me = person(state.me);
  const channel = currentChannel();
  for (const ping of pingsFor(state.me, channel)) state.pings.delete(ping.id);
  state.unread.delete(channel.id);
  refill(byId("channels", HTMLElement), state.channels.map(channelButton));
  refill(byId("members", HTMLElement), state.people.filter((each) => !each.bot).map(memberButton));
  showIntro(channel);
  const how = hasCommands(channel) ? "type / to play" : "use the buttons";
  byId("line", HTMLInputElement).placeholder = `${me?.name}, ${how}`;
  document.title = `${me?.name} · Blackjack demo`;
}

/** @param {Channel} channel */
function showIntro(channel) {
  const { between, installer } = channel;
  const friend = person(between.find((id) => id !== state.me));
  let place = between.length ? "your direct chat" : channelTitle(channel);
  if (friend) place = `your chat with ${friend.name}`;
  byId("intro-title", HTMLElement).textContent = `Welcome to ${place}, ${person(state.me)?.name}`;
  byId("about-demo", HTMLElement).hidden = installer !== null;
  byId("about-friends", HTMLElement).hidden = installer === null;
  if (installer === null) return;
  const guest = person(between.find((id) => id !== installer));
  byId("installer", HTMLElement).textContent = person(installer)?.name ?? "";
  byId("guest", HTMLElement).textContent = guest?.name ?? "";
}

/** @param {string} handle */
export function become(handle) {
  remember("as", handle);
  return ask({ type: "become", handle });
}

/** @param {Record<string, string>} languages */
export function offerLanguages(languages) {
  language.replaceChildren(
    ...Object.entries(languages).map(([code, title]) => new Option(title, code)),
  );
}

/** @param {Channel} channel */
export function openChannel(channel) {
  remember("in", channel.name);
  showSide();
  showAll();
}

/**
 * The pings that a member has not seen, in one channel or else in all.
 * @param {string} memberId
 * @param {Channel} [channel]
 */
function pingsFor(memberId, channel) {
  const pings = [...state.pings.values()].filter((post) => post.pinged.includes(memberId));
  return channel ? pings.filter((post) => post.channel === channel.id) : pings;
}

/** @param {Channel} channel */
function channelButton(channel) {
  const open = () => {
    openChannel(channel);
    focusLine();
  };
  const attributes = {
    "aria-current": `${channel === currentChannel()}`,
    "data-key": channel.name,
  };
  const label = make("span", { class: "label" }, channelTitle(channel));
  const pings = badge(pingsFor(state.me, channel).length, "ping");
  return button(attributes, open, label, pings ?? badge(state.unread.get(channel.id), "news"));
}

/** @param {Person} member */
function memberButton(member) {
  const onClick = () => {
    become(member.handle);
    focusLine();
  };
  const switcher = button(
    { "aria-current": `${member.id === state.me}`, "data-key": member.handle },
    onClick,
    avatar(member),
    make("span", { class: "label" }, member.name),
    make(
      "span",
      { class: "roles" },
      member.manager && make("span", {}, "manager"),
      ...member.roles.map((role) => make("b", {}, role)),
    ),
    badge(pingsFor(member.id).length, "ping"),
  );
  const title = `Open a tab as ${member.name}`;
  const link = {
    href: addressWith("as", member.handle),
    target: "_blank",
    title,
    "aria-label": title,
    "data-key": `tab as ${member.handle}`,
  };
  return make("div", { class: "member" }, switcher, make("a", link, "↗"));
}

/**
 * @param {number | undefined} count
 * @param {"ping" | "news"} kind
 */
function badge(count, kind) {
  const title = `${kind === "ping" ? "Pings" : "New messages"}: ${count}`;
  return count ? make("span", { class: `badge ${kind}`, title }, `${count}`) : null;
}

function showWidth() {
  const isNarrow = setting("width") === "phone";
  document.body.classList.toggle("phone", isNarrow);
  phone.ariaPressed = `${isNarrow}`;
}

phone.addEventListener("click", () => {
  remember("width", setting("width") === "phone" ? null : "phone");
  showWidth();
  if (state.me) showAll();
});
byId("edit-profile", HTMLButtonElement).addEventListener("click", () => {
  name.value = person(state.me)?.name ?? "";
  language.value = person(state.me)?.language ?? "";
  mistake.textContent = "";
  dialog.showModal();
});
byId("profile-cancel", HTMLButtonElement).addEventListener("click", () => dialog.close());
byId("profile-form", HTMLFormElement).addEventListener("submit", async (event) => {
  event.preventDefault();
  const { error } = await ask({ type: "profile", name: name.value, language: language.value });
  mistake.textContent = error ?? "";
  if (!error) dialog.close();
});
showWidth();
