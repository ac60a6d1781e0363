// Plays a match of each title through the types that openapi-typescript generates.
import createClient from "openapi-fetch";
import type { components, paths } from "./spyhop.js";

type Schemas = components["schemas"];

function standing(match: Schemas["Match"]): string[] {
  if (match.game === "free-willy") {
    // @ts-expect-error Only White Whale's view has boats.
    match.view?.boats;
    return match.view?.pawns.filter((pawn) => pawn.length > 0) ?? [];
  }
  // @ts-expect-error Only Free Willy has a board among its options.
  match.options.board;
  return match.view?.boats.map((boat) => `${boat.crew} crew, radius ${match.options.radius}`) ?? [];
}

function movesIn(event: Schemas["ShownEvent"]): string[] {
  if (event.type === "move.played") return [event.data.move];
  // @ts-expect-error A roll's data holds no move.
  if (event.type === "die.rolled") event.data.move;
  return [];
}

// @ts-expect-error Free Willy has no radius.
const mixedUp: Schemas["NewMatch"] = { game: "free-willy", seats: [], options: { radius: 4 } };

export async function playBoth(baseUrl: string, token: string, name: string) {
  const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });

  function unwrap<T>({ data, error }: { data?: T; error?: Schemas["Error"] }): T {
    if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
    return data;
  }

  async function play(body: Schemas["NewMatch"]) {
    let match = unwrap(await api.POST("/api/v1/matches/", { body }));
    const path = { id: match.id };
    while (match.status === "active") {
      if (match.you?.legal_moves.length) {
        const body = { moves: [match.you.legal_moves[0].move], decision: match.you.decision };
        match = unwrap(await api.POST("/api/v1/matches/{id}/moves/", { params: { path }, body }));
      } else {
        const query = { after: match.version, wait: 10 };
        unwrap(await api.GET("/api/v1/matches/{id}/events/", { params: { path, query } }));
        match = unwrap(await api.GET("/api/v1/matches/{id}/", { params: { path } }));
      }
    }
    const record = unwrap(await api.GET("/api/v1/matches/{id}/record/", { params: { path } }));
    const late = await api.POST("/api/v1/matches/{id}/resign/", { params: { path } });
    // @ts-expect-error No error has this code.
    late.error?.code === "too_late";
    return {
      id: match.id,
      moves: record.events.flatMap(movesIn),
      pieces: standing(match).length,
      refusal: late.error?.code,
    };
  }

  return [
    await play({ game: "free-willy", seats: [name, "bot:random"] }),
    await play({
      game: "white-whale",
      seats: [name, "bot:random", "bot:random"],
      options: { round_limit: 6 },
    }),
  ];
}
