export { ArmspanError, Table } from "./table.js";
export type { Answer, Request, Response } from "./table.js";
export type { Creature, Edit, Setup } from "./request.js";
export type { Fault, Reason } from "./response.js";
