package wakeline.host;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.io.OperatingSystem;
import wakeline.loop.BlockingExecutor;
import wakeline.net.ConnectFailureException;

/** Carries one connection to the gateway over the input and output of an {@code ssh -W}. */
final class SshTunnel {
  private static final Logger LOG = LoggerFactory.getLogger(SshTunnel.class);

  /** This leaves the user time to touch a security key, or to answer an agent's prompt. */
  private static final Duration OPEN_TIMEOUT = Duration.ofSeconds(30);

  /** Only at this level does ssh log the line that shows an open channel. */
  private static final String LOG_LEVEL = "LogLevel=DEBUG2";

  private static final String OPEN = "debug2: channel \\d+: open confirm.*";

  private final Process ssh;
  private final SshErrorParser errorParser;
  private final CountDownLatch settled = new CountDownLatch(1);
  private volatile boolean open;

  private SshTunnel(Process ssh, SshRoute route) {
    this.ssh = ssh;
    errorParser = new SshErrorParser(route.target(), route.remotePort(), OperatingSystem.current());
  }

  static SshTunnel start(SshRoute route) throws ConnectFailureException {
    var command =
        SshProgram.system()
            .command(route.target().ssh("-o", LOG_LEVEL, "-W", "localhost:" + route.remotePort()));
    try {
      var tunnel = new SshTunnel(command.start(), route);
      if (OperatingSystem.current() != OperatingSystem.WINDOWS) {
        endWithThisProcess(tunnel.ssh);
      }
      BlockingExecutor.start("ssh", tunnel::readLog);
      return tunnel;
    } catch (IOException e) {
      throw new ConnectFailureException(
          "The ssh program cannot be started. Install the OpenSSH client.");
    }
  }

  void awaitOpen() throws ConnectFailureException {
    try {
      boolean ended = settled.await(OPEN_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
      if (!open) {
        throw new ConnectFailureException(ended ? errorParser.failure() : errorParser.timedOut());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ConnectFailureException("The SSH connection was abandoned.");
    }
  }

  /** Joins the socket to the gateway, until either of them ends. */
  void forward(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    InputStream requests = socket.getInputStream();
    OutputStream answers = socket.getOutputStream();
    BlockingExecutor.start("ssh", () -> pump(requests, ssh.getOutputStream()));
    BlockingExecutor.start("ssh", () -> pump(ssh.getInputStream(), answers));
  }

  /** Kills ssh and any ProxyCommand, because on a dead link they do not end by themselves. */
  void close() {
    if (ssh.isAlive()) {
      List<ProcessHandle> helpers = ssh.descendants().toList();
      ssh.toHandle().destroyForcibly();
      helpers.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private void pump(InputStream from, OutputStream to) {
    try (from;
        to) {
      byte[] buffer = new byte[32 << 10];
      for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
        to.write(buffer, 0, count);
        to.flush();
      }
    } catch (IOException e) {
      LOG.trace("A tunnel has ended", e);
    }
    close();
  }

  private void readLog() {
    try (BufferedReader lines = ssh.errorReader()) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (!open && line.matches(OPEN)) {
          open = true;
          settled.countDown();
        } else if (!open) {
          errorParser.add(line);
        }
      }
    } catch (IOException e) {
      LOG.trace("The log of ssh has ended", e);
    }
    settled.countDown();
  }

  /**
   * Without a reaper, as on Windows, ssh outlives a killed JVM until the gateway hangs up or its
   * keepalives go unanswered.
   */
  private static void endWithThisProcess(Process ssh) {
    try {
      var _ = ChildProcessReaper.watch(new LocalHost(Map.of()), ssh.toHandle());
    } catch (IOException e) {
      LOG.trace("No shell watches over ssh", e);
    }
  }
}
