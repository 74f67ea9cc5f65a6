/** A change to one event of a run. `Fault` is whatever the model can inject into an event. */
export type EventEdit<Fault> = ShiftEdit | HoldEdit | FaultEdit<Fault>;

interface EditBase {
  readonly event: string;
  readonly enabled: boolean;
}

/** Later by `shiftMs`, or earlier if negative, counted from when the event would occur in the edited run. */
export interface ShiftEdit extends EditBase {
  readonly shiftMs: number;
}

/** Held until the event `after` has happened. */
export interface HoldEdit extends EditBase {
  readonly after: string;
}

export interface FaultEdit<Fault> extends EditBase {
  readonly fault: Fault;
}
