// Holds the agents' code to protocol.d.ts.

import type { Events, PageCommands } from "./protocol";

type Command = { params: unknown; result: unknown };
type KeyOf<T> = T extends unknown ? keyof T | (string extends keyof T ? number : never) : never;
type FieldOf<T, K> = T extends unknown ? (K extends keyof T ? T[K] : never) : never;

/** The names of the fields that are not declared. Without this, a misspelt optional one would pass. */
type Undeclared<Given, Shape> = unknown extends Shape
  ? never
  : 0 extends 1 & Given
    ? never
    : Given extends Promise<infer Value>
      ? Undeclared<Value, Shape>
      : Given extends unknown[]
        ? Undeclared<Given[number], Extract<Shape, unknown[]>[number]>
        : Given extends object
          ? { [K in keyof Given]-?: K extends KeyOf<Shape> ? Undeclared<Given[K], FieldOf<Shape, K>> : K }[keyof Given]
          : never;

/** A call that has any such names gets an argument too few. */
type NoneOf<Names> = [Names] extends [never] ? [] : [undeclared: Names];

type Result<C extends Command> = C["result"] | (null extends C["result"] ? undefined : never);
type Reply<C extends Command> = Result<C> | Promise<Result<C>>;

/** Serves one of a table's commands. The handler may be async, and may `fail(...)`. */
export type Serve<Table extends Record<keyof Table, Command>> = <N extends keyof Table & string, R extends Reply<Table[N]>>(
  name: N,
  handler: (params: Table[N]["params"]) => R,
  ...rest: NoneOf<Undeclared<R, Table[N]["result"]>>
) => void;

/** `countAs` is the journal kind under which to count its loss. Without that, an event is never dropped. */
export type Emit = <N extends keyof Events>(event: N, data?: Events[N], countAs?: string) => void;

/** A page command gets the first element that its selector matched, if it has one, and then all of them. */
type PageHandlers = {
  [N in keyof PageCommands]?: (params: PageCommands[N]["params"], element: any, all: Element[]) => Reply<PageCommands[N]>;
};

type UndeclaredInPage<H> = {
  [N in keyof H]-?: N extends keyof PageCommands
    ? Undeclared<NonNullable<H[N]> extends (...args: never[]) => infer R ? R : never, PageCommands[N]["result"]>
    : N;
}[keyof H];

export type ServeInPage = <H extends PageHandlers>(handlers: H, ...rest: NoneOf<UndeclaredInPage<H>>) => H;
