package wakeline.host;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import wakeline.io.OperatingSystem;
import wakeline.net.ConnectFailure;
import wakeline.net.LocalNetworkPermission;

/** Turns what ssh wrote while it failed to connect into a message that says what to do. */
public final class SshErrorParser {
  private static final String PORT_CLOSED = "nothing is listening on its port";
  private static final int MAX_LINES = 50;
  private static final int MAX_QUOTED_CHARS = 200;

  /**
   * A message's arguments are the host, the login command, the gateway's port and the advice on the
   * local network.
   */
  private record Cause(Pattern pattern, String message) {
    Cause(String pattern, String message) {
      this(Pattern.compile(pattern), message);
    }
  }

  /** The first match wins. */
  private static final List<Cause> CAUSES =
      List.of(
          new Cause(
              "IDENTIFICATION HAS CHANGED",
              "The SSH host key of %1$s has changed. Run `%2$s` in a terminal and read its warning."),
          new Cause(
              "Host key verification failed",
              "The SSH host key of %1$s is not known yet. Run `%2$s` once in a terminal to check it."),
          new Cause(
              "Permission denied \\(|Too many authentication failures",
              "%1$s refused your SSH key. Run `ssh-add` to unlock it, or add your public key to"
                  + " ~/.ssh/authorized_keys there, until `%2$s` asks for nothing."),
          new Cause(
              "administratively prohibited",
              "The SSH server on %1$s does not allow forwarding to port %3$d. See AllowTcpForwarding"
                  + " in its sshd_config."),
          new Cause(
              "open failed: connect failed",
              "SSH reaches %1$s, but "
                  + PORT_CLOSED
                  + " %3$d. If the chat server has another port, put that at the end of the address."),
          new Cause(
              "Could not resolve hostname",
              "The SSH host %1$s was not found. Check its name, and your VPN."),
          new Cause("Connection refused", "No SSH server is listening on %1$s."),
          new Cause(
              "Network is unreachable|No route to host",
              "There is no network route to the SSH host %1$s.%4$s"),
          new Cause("timed out", "The SSH host %1$s did not answer in time. Is your VPN up?"));

  private final SshTarget target;
  private final int remotePort;
  private final OperatingSystem os;
  private final Deque<String> lines = new ArrayDeque<>();

  SshErrorParser(SshTarget target, int remotePort, OperatingSystem os) {
    this.os = os;
    this.target = target;
    this.remotePort = remotePort;
  }

  synchronized void add(String line) {
    if (!line.isBlank() && !line.startsWith("debug") && !line.startsWith("OpenSSH_")) {
      lines.add(line);
    }
    if (lines.size() > MAX_LINES) {
      lines.remove();
    }
  }

  /** This is never a sign-in failure, because retries must go on until an agent is unlocked. */
  synchronized ConnectFailure failure() {
    String all = String.join("\n", lines);
    return ConnectFailure.network(
        CAUSES.stream()
            .filter(cause -> cause.pattern().matcher(all).find())
            .findFirst()
            .map(
                it ->
                    it.message()
                        .formatted(
                            target.host(),
                            target.login(),
                            remotePort,
                            LocalNetworkPermission.advice(os)))
            .orElseGet(
                () ->
                    "SSH to %s failed%s. Try `%s` in a terminal."
                        .formatted(target.host(), lastLine(), target.login())));
  }

  synchronized ConnectFailure commandNotRun() {
    return ConnectFailure.network(
        "The SSH account on %s did not run the command to its end%s. Check that `%s sh -c date` prints the date."
            .formatted(target.host(), lastLine(), target.login()));
  }

  ConnectFailure timedOut() {
    return ConnectFailure.network(
        "SSH to %s did not finish in time. Try `%s` in a terminal."
            .formatted(target.host(), target.login()));
  }

  private String lastLine() {
    if (lines.isEmpty()) {
      return "";
    }
    String line = lines.getLast().replaceAll("\\p{Cc}", " ").strip();
    return " (" + line.substring(0, Math.min(line.length(), MAX_QUOTED_CHARS)) + ")";
  }

  /** Returns whether the login worked, and only the forwarded port was closed. */
  public static boolean isPortClosed(ConnectFailure failure) {
    return failure.message().contains(PORT_CLOSED);
  }
}
