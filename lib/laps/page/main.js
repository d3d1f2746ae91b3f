// Starts each part of the report, and opens it with the laps that were compared.
import {startChannelPicker} from "./channel_picker.js";
import {startCharts} from "./charts.js";
import {startControls} from "./controls.js";
import {startCorners} from "./corners.js";
import {allLaps, data} from "./data.js";
import {startHeading} from "./heading.js";
import {scrollToReference, startLapTables} from "./lap_tables.js";
import {startMap} from "./map.js";
import {Change, announce, showCourse} from "./view.js";

for (const start of [startHeading, startLapTables, startCorners, startCharts, startMap, startControls, startChannelPicker]) start();
const firstPicks = allLaps.filter(lap => lap.pick > 0).sort((a, b) => a.pick - b.pick);
showCourse(data.courses[firstPicks[0].course ?? 0], firstPicks);
scrollToReference();
window.onresize = () => announce(Change.ZOOM);
