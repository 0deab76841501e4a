package wakeline.hermes.health;

import java.util.Optional;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.SystemService;

/**
 * Advises a person how to start or restart this gateway. The command depends on what runs it:
 * {@code hermes gateway start} fails without a service, and starts a second gateway beside a
 * container.
 *
 * @param supervision empty if only a URL leads to the gateway
 * @param hermes how to type the program so that it acts on this gateway
 */
record RestartAdvice(Optional<Supervision> supervision, String hermes) {
  static final String READ_FILES =
      "Add an SSH address to the connection, or run “wakeline health --home” with the gateway's folder on its machine.";

  String start() {
    return forVerb("start", "gateway run");
  }

  String restart() {
    return forVerb("restart", "gateway run --replace");
  }

  String firstStart() {
    return supervision.filter(it -> !(it instanceof Supervision.None)).isPresent()
        ? start()
        : "To run bots and scheduled jobs, run “%s gateway run” on the gateway's machine."
            .formatted(hermes);
  }

  /** Returns empty text where a service cannot be installed, or may be there already. */
  String install() {
    return supervision
        .filter(it -> it instanceof Supervision.None none && none.installable())
        .map(_ -> " “%s gateway install” makes it come back by itself.".formatted(hermes))
        .orElse("");
  }

  private String forVerb(String verb, String byHand) {
    return switch (supervision.orElse(new Supervision.Unknown(""))) {
      case SystemService managed -> onItsMachine(verb, managed.service().command(verb));
      case Supervision.None _ -> onItsMachine(verb, hermes + " " + byHand);
      case Supervision.External other when other.asExclusive().isPresent() -> other.refusal();
      case Supervision.External _ -> onItsMachine(verb, hermes + " gateway " + verb);
      case Supervision.Unknown _ ->
          "On the gateway's machine, %s the system service or container that runs Hermes. If there is neither, run “%s %s”."
              .formatted(verb, hermes, byHand);
    };
  }

  private static String onItsMachine(String verb, String command) {
    return "To %s the gateway service, run “%s” on the gateway's machine.".formatted(verb, command);
  }
}
