import type { Interval } from '../../judge/types.ts';
import { useWorkbench } from '../state/store.ts';
import { useView } from '../state/viewStore.ts';
import { elasticAxis, type ElasticAxis } from './layout/elasticAxis.ts';
import { clamp, type Extent } from '../kit/geometry/plotArea.ts';
import { placesOfInterest } from './layout/layout.ts';
import { axisSubject } from './layout/scene.ts';
import type { TimeRange, TimeScale } from '../kit/geometry/timeScale.ts';
import { measure } from '../kit/measure.ts';
import { steadyScene, type SteadyScene } from './steadyScene.ts';

// The viewport is a window onto the axis of the whole run. It is stored as times, so that it outlasts an edit.

export const MOST_ZOOM = 400;
const FRAMED_EVENT_ZOOM = 5;

const axes = new WeakMap<SteadyScene, { readonly width: number; readonly axis: ElasticAxis }>();

export function axisOf(scene: SteadyScene, width: number): ElasticAxis {
  const known = axes.get(scene);
  if (known?.width === width) return known.axis;
  const placesMs = placesOfInterest(scene.input, scene.guide.invitation);
  const axis = elasticAxis(axisSubject(scene), placesMs, width, measure, scene.lens.isTrueScale);
  axes.set(scene, { width, axis });
  return axis;
}

function fitted({ left, right }: Extent, width: number): Extent {
  const size = clamp(right - left, width / MOST_ZOOM, width);
  const start = clamp((left + right - size) / 2, 0, width - size);
  return { left: start, right: start + size };
}

export function windowOn(axis: TimeScale, range: TimeRange | null, width: number): Extent {
  return fitted(
    range ? { left: axis.x(range.fromMs), right: axis.x(range.untilMs) } : { left: 0, right: width },
    width,
  );
}

export function currentViewport() {
  const { range, plotWidth: width } = useView.getState();
  const axis = axisOf(steadyScene(), width);
  return { axis, width, ...windowOn(axis, range, width) };
}

export function showWindow(wanted: Extent): void {
  const { axis, width } = currentViewport();
  const { left, right } = fitted(wanted, width);
  const whole = right - left > width - 0.5;
  useView.setState({ range: whole ? null : { fromMs: axis.ms(left), untilMs: axis.ms(right) } });
}

export function panBy(screenPx: number): void {
  const { width, left, right } = currentViewport();
  const by = (screenPx * (right - left)) / width;
  showWindow({ left: left + by, right: right + by });
}

/** Zooms around the playhead, or around the middle if the playhead is at the start or out of view. */
export function zoomBy(factor: number): void {
  const { axis, left, right } = currentViewport();
  const { playheadMs } = useWorkbench.getState();
  const playhead = axis.x(playheadMs);
  const pivot = playheadMs > 0 && playhead >= left && playhead <= right ? playhead : (left + right) / 2;
  showWindow({ left: pivot - (pivot - left) / factor, right: pivot + (right - pivot) / factor });
}

export function frameInterval({ fromMs, untilMs }: Interval): void {
  const { axis, width } = currentViewport();
  const [left, right] = [axis.x(fromMs), untilMs === null ? width : axis.x(untilMs)];
  const margin = right > left ? 0.08 * (right - left) : width / FRAMED_EVENT_ZOOM / 2;
  showWindow({ left: left - margin, right: right + margin });
}

/** Pans, if need be, so that a time is in view. */
export function reveal(ms: number): void {
  const { axis, left, right } = currentViewport();
  const x = axis.x(ms);
  const half = (right - left) / 2;
  if (x < left || x > right) showWindow({ left: x - half, right: x + half });
}
