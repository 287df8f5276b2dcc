// What this tab knows of the chat. Its member, channel and width are kept in its address, so a
// reload keeps them and each tab can have its own.

import { make } from "./dom.js";

/** @import {Channel, Person, Post} from "./types.js" */

export const state = {
  me: "",
  /** @type {Person[]} */
  people: [],
  /**
   * These are the names of the server's roles, by id.
   * @type {Record<string, string>}
   */
  roles: {},
  /** The demo's clock is this far ahead of the browser's. */
  secondsAhead: 0,
  /** @type {Channel[]} */
  channels: [],
  /** @type {Map<string, Post>} */
  posts: new Map(),
  /**
   * This counts the new posts in each channel since it was last looked at.
   * @type {Map<string, number>}
   */
  unread: new Map(),
  /**
   * These are the posts whose pinged member has not looked at their channel since, by id.
   * @type {Map<string, Post>}
   */
  pings: new Map(),
};

/** The demo's time, in seconds. */
export function now() {
  return Date.now() / 1000 + state.secondsAhead;
}

/** @param {string} name */
export function setting(name) {
  return new URLSearchParams(location.search).get(name);
}

/**
 * The page's address with one setting changed, or with null removed.
 * @param {string} name
 * @param {string | null} value
 */
export function addressWith(name, value) {
  const address = new URL(location.href);
  if (value === null) address.searchParams.delete(name);
  else address.searchParams.set(name, value);
  return address.href;
}

/**
 * @param {string} name
 * @param {string | null} value
 */
export function remember(name, value) {
  history.replaceState(null, "", addressWith(name, value));
}

/** @param {string | undefined} id */
export function person(id) {
  return state.people.find((each) => each.id === id);
}

export function currentChannel() {
  return state.channels.find((each) => each.name === setting("in")) ?? state.channels[0];
}

/** @param {Channel | undefined} channel */
export function channelTitle(channel) {
  if (channel?.installer) return channel.between.map((id) => person(id)?.name).join(" & ");
  return channel?.between.length ? "Direct chat" : `#${channel?.name ?? "unknown"}`;
}

/** @param {Channel} channel */
export function hasCommands(channel) {
  return channel.installer === null || channel.installer === state.me;
}

/** @param {Person | undefined} someone */
export function avatar(someone) {
  const [initial] = new Intl.Segmenter().segment(someone?.name ?? "?");
  const attributes = {
    class: "avatar",
    "data-handle": someone?.handle ?? "",
    "aria-hidden": "true",
  };
  return make("span", attributes, initial.segment);
}
