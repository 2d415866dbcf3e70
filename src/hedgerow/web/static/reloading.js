// Shows the view again when the file of a user's own algorithm or solver is saved.

import { catalogue, forgetReplies, request } from "./api.js";

const EVERY_MS = 700;

export async function onSave(listener) {
  const offered = [catalogue.algorithms, catalogue.solvers].flatMap(Object.values);
  if (!offered.some((one) => one.isOwn)) return;
  for (let known = null; ; ) {
    const version = await request("own", {}).then(
      (reply) => reply.content,
      () => known,
    );
    if (known !== null && version !== known) {
      forgetReplies();
      listener();
    }
    known = version;
    await new Promise((resume) => setTimeout(resume, EVERY_MS));
  }
}
