import { type ProjectDefinition, defineRailway, postgres, project, service } from "railway/iac";

export default defineRailway((): ProjectDefinition => {
  const games = postgres("games");
  const server = service("codeclash", {
    build: { builder: "DOCKERFILE" },
    healthcheck: "/healthz",
    // The voice relay. Railway gives it a name and a port of its own.
    tcp: [3478],
    env: {
      DATABASE_URL: games.env.DATABASE_URL,
      PORT: "3000",
      CODECLASH_BEHIND_HTTPS: "true",
      CODECLASH_CLIENT_IP_HEADER: "X-Real-IP",
      CODECLASH_RELAY_HOST: "${{RAILWAY_TCP_PROXY_DOMAIN}}",
      CODECLASH_RELAY_PUBLIC_PORT: "${{RAILWAY_TCP_PROXY_PORT}}",
      // By default it would kill the old instance at once.
      RAILWAY_DEPLOYMENT_DRAINING_SECONDS: "5",
    },
  });
  return project("codeclash", { resources: [games, server] });
});
