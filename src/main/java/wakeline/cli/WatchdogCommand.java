package wakeline.cli;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import wakeline.connection.Access;
import wakeline.connection.Editors;
import wakeline.connection.Surroundings;
import wakeline.connection.WatchdogServices;
import wakeline.hermes.home.HermesOverridesReader;
import wakeline.host.Site;
import wakeline.store.Database;
import wakeline.watchdog.Change;
import wakeline.watchdog.SaveReport;
import wakeline.watchdog.Setting;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsEditor;
import wakeline.watchdog.Value;
import wakeline.watchdog.WatchdogEditor;

/** {@code wakeline watchdog}. */
@Command(name = "watchdog", description = "Shows and changes a gateway's watchdog settings.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class WatchdogCommand {
  private static final int FAILED = 1;
  private static final String KEY_HELP =
      "A dotted key, as in gateway.loop_watchdog_max_strikes, or its last names.";

  private final Terminal terminal;
  private final WatchdogOutput output;
  @Spec private CommandSpec command;
  @Mixin private Target target;
  @Mixin private HomeOption home;

  @Option(
      names = "--allow-rewrite",
      scope = ScopeType.INHERIT,
      description = "Saves even through a Hermes that may drop the comments of config.yaml.")
  private boolean allowRewrite;

  private WatchdogCommand(Terminal terminal) {
    this.terminal = terminal;
    output = new WatchdogOutput(terminal);
  }

  static CommandLine create(Terminal terminal) {
    var line = new CommandLine(new WatchdogCommand(terminal));
    // So that -5 and -inf are refused as values, with the range, and not as unknown options.
    Objects.requireNonNull(line.getSubcommands().get("set"))
        .setUnmatchedOptionsArePositionalParams(true);
    return line;
  }

  @Command(
      name = "get",
      description = "Prints the value that the gateway would use if it started now.")
  int get(@Parameters(paramLabel = "KEY", description = KEY_HELP) String key) {
    return withEditor(
        editor -> {
          Setting setting = setting(editor, key);
          Settings settings = editor.read();
          output.value(setting, settings);
          return settings.of(setting).isKnown() ? 0 : FAILED;
        });
  }

  @Command(name = "set", description = "Saves a value, and reads it back.")
  int set(
      @Parameters(paramLabel = "KEY", description = KEY_HELP) String key,
      @Parameters(paramLabel = "VALUE", description = "As in 5, 20s, \"2 min\" or off.")
          String typed) {
    if (typed.startsWith("--")) {
      throw new ParameterException(command.commandLine(), "Unknown option: '" + typed + "'");
    }
    return withEditor(
        editor -> {
          Setting setting = setting(editor, key);
          Value value;
          try {
            value = setting.parse(typed);
          } catch (IllegalArgumentException e) {
            return fail("Nothing was saved. " + setting.key() + ": " + e.getMessage());
          }
          Settings seen = editor.read();
          return save(editor, seen, Change.set(seen.of(setting), value));
        });
  }

  @Command(name = "unset", description = "Removes the key, so that its default applies.")
  int unset(@Parameters(paramLabel = "KEY", description = KEY_HELP) String key) {
    return withEditor(
        editor -> {
          Setting setting = setting(editor, key);
          Settings seen = editor.read();
          return save(editor, seen, Change.reset(seen.of(setting)));
        });
  }

  @Command(name = "list", description = "Prints every key, with what the file says and its range.")
  int list() {
    return withEditor(
        editor -> {
          output.list(editor.catalogue(), editor.read());
          return 0;
        });
  }

  private int save(SettingsEditor editor, Settings seen, Change change) throws IOException {
    output.remark(seen.source());
    seen.announcement().ifPresent(output::remark);
    seen.loss().ifPresent(output::remark);
    if (seen.loss().isPresent() && !allowRewrite) {
      return fail(
          "Nothing was saved. Add --allow-rewrite to go ahead, or save with --home on the gateway's machine.");
    }
    SaveReport report = editor.save(List.of(change), seen);
    if (seen.loss().isEmpty() && report.settings().loss().isPresent() && !report.succeeded()) {
      // The server has refused the upload, which leaves only a rewrite.
      return save(editor, report.settings(), change);
    }
    if (!report.succeeded()) {
      return fail(report.sentence());
    }
    output.saved(editor.catalogue(), change, report);
    return 0;
  }

  private int withEditor(Editors.Use use) {
    Optional<Site> site = home.site(target, terminal);
    try {
      if (site.isPresent()) {
        return use.run(new WatchdogEditor(site.get(), new HermesOverridesReader()));
      }
      try (var surroundings = new Surroundings(terminal.environment());
          Access access = target.access(terminal, surroundings)) {
        if (!target.isSaved()) {
          return Editors.lend(access, surroundings.folders(), use);
        }
        try (Database database = Database.open(surroundings.folders().database())) {
          return Editors.lend(
              access,
              surroundings.folders(),
              editor -> use.run(WatchdogServices.tracking(editor, database, access)));
        }
      }
    } catch (IOException e) {
      return fail(String.valueOf(e.getMessage()));
    }
  }

  private int fail(String cause) {
    output.remark(cause);
    return FAILED;
  }

  private Setting setting(SettingsEditor editor, String key) {
    List<String> known = editor.catalogue().settings().stream().map(Setting::key).toList();
    return editor
        .catalogue()
        .find(key)
        .orElseThrow(
            () ->
                new ParameterException(
                    command.commandLine(),
                    "Unknown key '%s'. The keys are:%n  %s"
                        .formatted(key, String.join(System.lineSeparator() + "  ", known))));
  }
}
