package wakeline.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;
import wakeline.cli.chat.ChatCommand;
import wakeline.cli.chats.ChatsCommand;
import wakeline.cli.common.Terminal;
import wakeline.cli.doctor.DoctorCommand;
import wakeline.cli.guard.GuardCommand;
import wakeline.cli.health.HealthCommand;
import wakeline.cli.history.HistoryCommand;
import wakeline.cli.inbox.InboxCommand;
import wakeline.cli.jobs.JobsCommand;
import wakeline.cli.watchdog.WatchdogCommand;
import wakeline.desktop.Versions;

/** The {@code wakeline} command and its subcommands. */
@Command(
    name = "wakeline",
    description = {
      "A client for the Hermes Agent gateway.",
      "With no command it opens the window; --demo opens it on the built-in gateway."
    },
    versionProvider = Commands.Version.class,
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    exitCodeOnInvalidInput = Commands.USAGE_ERROR)
public final class Commands {
  /** This is {@code EX_USAGE} in sysexits.h. */
  static final int USAGE_ERROR = 64;

  private Commands() {}

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {Versions.app()};
    }
  }

  /** Runs one command line and returns its exit code. */
  public static int run(Terminal terminal, String... args) {
    var root = new CommandLine(new Commands());
    root.addSubcommand(new ChatCommand(terminal));
    root.addSubcommand(new ChatsCommand(terminal));
    root.addSubcommand(new HistoryCommand(terminal));
    root.addSubcommand(new InboxCommand(terminal));
    root.addSubcommand(new JobsCommand(terminal));
    root.addSubcommand(new DoctorCommand(terminal));
    root.addSubcommand(new HealthCommand(terminal));
    root.addSubcommand(GuardCommand.create(terminal));
    root.addSubcommand(WatchdogCommand.create(terminal));
    return root.setOut(terminal.out()).setErr(terminal.err()).setExpandAtFiles(false).execute(args);
  }
}
