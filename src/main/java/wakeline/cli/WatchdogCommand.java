package wakeline.cli;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import wakeline.connection.Access;
import wakeline.connection.Surroundings;
import wakeline.hermes.HermesConfig;
import wakeline.watchdog.Catalogue;
import wakeline.watchdog.Change;
import wakeline.watchdog.KillWindow;
import wakeline.watchdog.SaveReport;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingState;
import wakeline.watchdog.Settings;
import wakeline.watchdog.Value;
import wakeline.watchdog.WatchdogEditor;

/** {@code wakeline watchdog}. Only values go to stdout; every remark goes to stderr. */
@Command(
    name = "watchdog",
    description = "Shows and changes the settings of the loop watchdog in `hermes gateway`.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class WatchdogCommand {
  private static final int FAILED = 1;
  private static final String KEY_HELP = "A dotted key, as in gateway.loop_watchdog_max_strikes.";

  private final Terminal terminal;
  @Spec private CommandSpec command;
  @Mixin private Target target;

  private WatchdogCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  static CommandLine create(Terminal terminal) {
    var line = new CommandLine(new WatchdogCommand(terminal));
    // So that -5 and -inf are refused as values, with the range, and not as unknown options.
    Objects.requireNonNull(line.getSubcommands().get("set"))
        .setUnmatchedOptionsArePositionalParams(true);
    return line;
  }

  @Command(name = "get", description = "Prints the value that the gateway would use.")
  int get(@Parameters(paramLabel = "KEY", description = KEY_HELP) String key) {
    Setting setting = setting(key);
    return withSettings(
        (_, settings) -> {
          terminal.out().println(settings.of(setting).effective());
          settings.of(setting).discrepancy().ifPresent(terminal.err()::println);
          settings.supportWarning(List.of(setting)).ifPresent(terminal.err()::println);
          return 0;
        });
  }

  @Command(name = "set", description = "Saves a value, and reads it back.")
  int set(
      @Parameters(paramLabel = "KEY", description = KEY_HELP) String key,
      @Parameters(paramLabel = "VALUE", description = "As in 5, 20s, \"2 min\" or off.")
          String typed) {
    Setting setting = setting(key);
    if (typed.startsWith("--")) {
      throw new ParameterException(command.commandLine(), "Unknown option: '" + typed + "'");
    }
    target.check(terminal);
    Value value;
    try {
      value = setting.parse(typed);
    } catch (IllegalArgumentException e) {
      return fail("Nothing was saved. " + key + ": " + e.getMessage());
    }
    return save(setting, seen -> Change.set(seen, value));
  }

  @Command(name = "unset", description = "Removes the key, so that its default applies.")
  int unset(@Parameters(paramLabel = "KEY", description = KEY_HELP) String key) {
    Setting setting = setting(key);
    return save(setting, Change::reset);
  }

  @Command(name = "list", description = "Prints every key, with what the file says and its range.")
  int list() {
    return withSettings(
        (_, settings) -> {
          String row = "%-40s %-7s %-8s %-12s %s%n";
          terminal.out().printf(row, "KEY", "VALUE", "DEFAULT", "RANGE", "IN THE FILE");
          for (SettingState state : settings.states()) {
            Setting setting = state.setting();
            terminal
                .out()
                .printf(
                    row,
                    setting.key(),
                    state.effective(),
                    setting.byDefault(),
                    setting.type().range(),
                    state.inFile());
          }
          terminal.out().flush();
          for (SettingState state : settings.states()) {
            state
                .discrepancy()
                .ifPresent(why -> terminal.err().println(state.setting().key() + ": " + why));
          }
          terminal
              .err()
              .println(
                  settings
                      .supportWarning(Catalogue.HERMES.settings())
                      .orElseGet(() -> outlook(settings)));
          return 0;
        });
  }

  private int save(Setting setting, Function<SettingState, Change> edit) {
    return withSettings(
        (editor, settings) -> {
          settings.announcement().ifPresent(terminal.err()::println);
          terminal.err().flush();
          SaveReport report = editor.save(List.of(edit.apply(settings.of(setting))));
          if (!report.succeeded()) {
            return fail(report.sentence());
          }
          terminal.out().println(setting.key() + " = " + report.settings().of(setting).effective());
          terminal.out().flush();
          terminal.err().println(report.sentence());
          if (report.outcome() == SaveReport.Outcome.SAVED) {
            terminal.err().println(outlook(report.settings()));
          }
          return 0;
        });
  }

  private static String outlook(Settings settings) {
    return KillWindow.sentence(setting -> settings.of(setting).effective());
  }

  private interface Action {
    int run(WatchdogEditor editor, Settings settings) throws IOException;
  }

  private int withSettings(Action action) {
    try (var surroundings = new Surroundings(terminal.environment());
        Access access = target.access(terminal, surroundings)) {
      var editor = new WatchdogEditor(new HermesConfig(access.restWithoutLink()));
      return action.run(editor, editor.read());
    } catch (IOException e) {
      return fail(String.valueOf(e.getMessage()));
    } finally {
      terminal.out().flush();
      terminal.err().flush();
    }
  }

  private int fail(String cause) {
    terminal.err().println(cause);
    terminal.err().flush();
    return FAILED;
  }

  private Setting setting(String key) {
    List<String> known = Catalogue.HERMES.settings().stream().map(Setting::key).toList();
    return Catalogue.HERMES
        .find(key)
        .orElseThrow(
            () ->
                new ParameterException(
                    command.commandLine(),
                    "Unknown key '%s'. The keys are:%n  %s"
                        .formatted(key, String.join(System.lineSeparator() + "  ", known))));
  }
}
