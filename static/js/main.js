// The table's page. It knows no rules: it sends what a button carries, and shows what the server pushes.

import "./preferences.js";
import "./morphing.js";
import "./language.js";
import "./controls.js";
import "./hints.js";
import "./tabs.js";
import "./keys.js";
import "./attention.js";
import "./print.js";
import "./resume.js";
import "./map/index.js";
import "./chat/index.js";
import "./imports/index.js";
import "./simulator/index.js";
import { open } from "./acts.js";
import { connect } from "./connection.js";

connect();
if (document.getElementById("plan")) import("./plan.js");

const address = new URL(location);
const wanted = address.searchParams.get("open");
if (wanted) {
  address.searchParams.delete("open");
  history.replaceState(null, "", address);
  open({ open: wanted });
}
