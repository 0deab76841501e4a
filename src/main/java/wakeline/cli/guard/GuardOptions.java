package wakeline.cli.guard;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.OptionalInt;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import wakeline.cli.common.GatewayOptions;
import wakeline.health.guard.ExtraTarget;
import wakeline.health.guard.GuardParameter;
import wakeline.health.guard.GuardSettings;
import wakeline.watchdog.ValueType;

/** The flags that say what a guard checks and may do. A bad value is a usage error. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class GuardOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--restart",
      description =
          "Restart the gateway service when it has crashed or frozen. Without this, the guard only raises the alarm.")
  private boolean restart;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description =
          "A port on the gateway's machine on which the gateway service must accept connections.")
  private String port = "";

  @Option(
      names = "--target",
      paramLabel = "NAME=WHAT",
      description =
          "Also check PORT, HOST:PORT or the full path of a lease file. It is never restarted.")
  private List<String> targets = new ArrayList<>();

  /** Adds a flag for each of the guard's numbers. */
  static void addNumbers(CommandSpec to) {
    for (GuardParameter parameter : GuardParameter.values()) {
      boolean time = parameter.type() instanceof ValueType.Seconds;
      String label = time ? "TIME" : "N";
      to.addOption(
          OptionSpec.builder("--" + parameter.key())
              .type(String.class)
              .paramLabel(label)
              .description(
                  "%s %s%s (%s; default %d)."
                      .formatted(
                          parameter.label(),
                          label,
                          time ? "" : " " + parameter.unit(),
                          parameter.type().range(),
                          parameter.defaultValue()))
              .build());
    }
  }

  GuardSettings settings(GatewayOptions parser) {
    var numbers = new EnumMap<GuardParameter, Double>(GuardParameter.class);
    for (GuardParameter parameter : GuardParameter.values()) {
      String flag = "--" + parameter.key();
      String typed = command.findOption(flag).getValue();
      if (typed != null) {
        numbers.put(parameter, parser.parse(flag, () -> parameter.parse(typed)));
      }
    }
    return new GuardSettings(
        restart,
        numbers,
        port.isEmpty()
            ? OptionalInt.empty()
            : OptionalInt.of(parser.parse("--port", () -> ExtraTarget.parsePort(port))),
        parser.parse("--target", () -> ExtraTarget.parseAll(targets)));
  }
}
