package wakeline.hermes.discovery;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import wakeline.host.Host;
import wakeline.host.ShellScript;
import wakeline.io.UntrustedText;
import wakeline.io.UserFacingException;
import wakeline.net.ConnectFailureException;
import wakeline.net.Remedy;

/**
 * Starts a chat server on another machine that outlives the login, unless its user already runs
 * one.
 */
public final class RemoteServerStarter {
  private static final Duration POLL_INTERVAL = Duration.ofSeconds(2);

  /** An installation from Git first builds the dashboard's pages. */
  private static final int MAX_POLLS = 120;

  private static final String IS_RUNNING =
      """
      home=$1
      log=$home/logs/wakeline-server.log
      running() { ps -U "$(id -u)" -o args= | grep -E '[h]ermes[^ ]* (.* )?(serve|dashboard)( |$)' >/dev/null; }
      """;

  /** The folder is a lock against a second Wakeline. */
  private static final String START =
      IS_RUNNING
          + """
          command -v ps >/dev/null || { part blind; part end; exit; }
          lock=$home/wakeline-start.lock
          mkdir -p "$home/logs"
          find "$lock" -prune -mmin +2 -exec rmdir {} + 2>/dev/null
          if mkdir "$lock" 2>/dev/null; then
            if running; then
              part running
            else
              (umask 077; : >"$log")
              cd; $(command -v setsid) nohup "$2" $command --host 127.0.0.1 --port "$3" </dev/null >>"$log" 2>&1 &
              part pid; echo $!
              sleep 1
            fi
            rmdir "$lock"
          fi
          """;

  private static final ShellScript CHECK =
      new ShellScript(
          IS_RUNNING
              + "running || [ -d \"$home/wakeline-start.lock\" ] || { part ended; tail -n 5 \"$log\"; }");

  private static final ShellScript STOP =
      new ShellScript(
          IS_RUNNING + "kill \"$2\"; for _ in $(seq 20); do running || break; sleep 1; done");

  private enum Answer {
    NONE,
    WITHOUT_TOKEN,
    WITH_TOKEN
  }

  private final RemoteInstall install;

  private RemoteServerStarter(RemoteInstall install) {
    this.install = install;
  }

  /** Blocks until the server answers. An interrupt ends the wait, and not the server. */
  public static void start(Host host, String profile, int port) throws IOException {
    try {
      var starter = new RemoteServerStarter(RemoteInstall.find(host, profile, port));
      Optional<String> pid = starter.startAndAwait("serve");
      // On Hermes 0.19 only the dashboard gives out its token. It comes second, since it may lack
      // its pages or first build them.
      if (pid.isPresent() && starter.answer() == Answer.WITHOUT_TOKEN) {
        STOP.run(host, List.of(starter.install.hermesHome(), pid.get()));
        starter.startAndAwait("dashboard --no-open");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The chat server may still be starting.");
    }
  }

  /** Returns the server's process id if this call has started it. */
  private Optional<String> startAndAwait(String command) throws IOException, InterruptedException {
    // As an argument, the command would make the script itself look like a server to ps.
    ShellScript.Output started =
        new ShellScript("command='" + command + "'\n" + START)
            .run(
                install.host(),
                List.of(
                    install.hermesHome(),
                    install.path(),
                    Integer.toString(install.dashboardPort())));
    if (started.has("blind")) {
      throw new UserFacingException(
          "That machine has no ps, so Wakeline cannot tell whether a chat server runs there. Start one yourself: hermes dashboard --no-open");
    }
    for (int polls = 0; answer() == Answer.NONE; polls++) {
      if (started.has("running")) {
        throw new UserFacingException(
            ("A chat server already runs on that machine, but does not answer on port %d, so no second one was started."
                    + " If it is starting, try again in a moment. If it has another port, add that to the address, as in “ssh box 9200”.")
                .formatted(install.dashboardPort()));
      }
      ShellScript.Output state = CHECK.run(install.host(), List.of(install.hermesHome()));
      if (state.has("ended")) {
        throw new UserFacingException(
            "The chat server did not start. " + UntrustedText.oneLine(state.text("ended")));
      }
      if (polls == MAX_POLLS) {
        throw new UserFacingException(
            "The chat server has started, but does not answer yet. Its output is in logs/wakeline-server.log in Hermes's folder.");
      }
      Thread.sleep(POLL_INTERVAL);
    }
    return Optional.of(started.text("pid")).filter(pid -> !pid.isEmpty());
  }

  private Answer answer() {
    try {
      install.standalone().close();
      return Answer.WITH_TOKEN;
    } catch (ConnectFailureException e) {
      return e.failure().remedy() == Remedy.ENTER_TOKEN ? Answer.WITHOUT_TOKEN : Answer.NONE;
    }
  }
}
