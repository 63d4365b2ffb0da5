// Requests to the box, and handlers whose failure is said on the page.
import { say } from "./messages.js";

export const byId = (id) => document.getElementById(id);
let box;

export function askThrough(transport) {
  box = transport;
}

export async function ask(request) {
  const reply = await box.ask(request);
  if (reply.error) throw new Error(reply.error);
  return reply;
}

export const saying = (action) => async (event) => {
  event?.preventDefault();
  try {
    await action(event);
  } catch (error) {
    say(error.message);
  }
};

export const onClick = (id, action) => byId(id).addEventListener("click", saying(action));
