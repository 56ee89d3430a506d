import "./log.js";
import "./composer.js";
import "./music.js";
import "./replay.js";
