/** Names for the unions and field types that the schema leaves anonymous. */
import type * as wire from "./protocol";

export type Request = wire.Protocol["to_server"];
export type Message = wire.Protocol["to_client"];
export type Move = wire.MakeMove["move"];
export type Rules = wire.Room["rules"];
export type Level = NonNullable<wire.BotOffer["level"]>;
