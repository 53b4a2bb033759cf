// One browser serves them all.
import "./awkward_test.js";
import "./loading_test.js";
import "./marks_test.js";
import "./navigation_test.js";
import "./rounds_test.js";
import "./sheet_test.js";
import "./stage_test.js";
import "./touch_test.js";
