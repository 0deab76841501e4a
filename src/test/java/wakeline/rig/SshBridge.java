package wakeline.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs Linux's {@code ssh} against an {@link Sshd} for the stand-in {@code ssh.exe} of a program
 * under Wine. The resource {@code ssh.c} describes the frames.
 */
public final class SshBridge implements AutoCloseable {
  private static final int ARGUMENT = 0;
  private static final int OUTPUT = 1;
  private static final int ERRORS = 2;
  private static final int STATUS = 3;

  /** Arguments of ssh can run any command, so other users of this machine are kept out. */
  private final String key = UUID.randomUUID().toString();

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.ofLiteral("127.0.0.1"));
  private final Set<Process> running = ConcurrentHashMap.newKeySet();
  private final Sshd sshd;

  private interface Work {
    void run() throws IOException, InterruptedException;
  }

  public SshBridge(Sshd sshd) throws IOException {
    this.sshd = sshd;
    inBackground(
        () -> {
          while (true) {
            Socket caller = listener.accept();
            inBackground(() -> serve(caller));
          }
        });
  }

  /** The variables by which the stand-in finds this bridge. */
  public Map<String, String> environment() {
    return Map.of("SSH_BRIDGE_PORT", "" + listener.getLocalPort(), "SSH_BRIDGE_KEY", key);
  }

  @Override
  public void close() throws IOException {
    listener.close();
    running.forEach(Process::destroyForcibly);
  }

  private void serve(Socket caller) throws IOException, InterruptedException {
    try (caller) {
      caller.setTcpNoDelay(true);
      var in = new DataInputStream(caller.getInputStream());
      var out = new DataOutputStream(caller.getOutputStream());
      var arguments = new ArrayList<String>();
      while (in.readByte() == ARGUMENT) {
        arguments.add(new String(in.readNBytes(in.readInt()), UTF_8));
      }
      in.readInt();
      if (!arguments.removeFirst().equals(key)) {
        return;
      }
      arguments.addAll(0, List.of("ssh", "-F", sshd.clientConfig().toString()));
      Process ssh = new ProcessBuilder(arguments).start();
      running.add(ssh);
      inBackground(() -> feed(in, ssh.getOutputStream()));
      Thread errors = inBackground(() -> forward(ssh.getErrorStream(), ERRORS, out));
      forward(ssh.getInputStream(), OUTPUT, out);
      errors.join();
      send(out, STATUS, new byte[] {(byte) ssh.waitFor()}, 1);
      // Closing with input unread would reset the connection, and could lose the last frames.
      caller.shutdownOutput();
      in.transferTo(OutputStream.nullOutputStream());
    }
  }

  private static void feed(InputStream from, OutputStream to) throws IOException {
    try (to) {
      var bytes = new byte[8192];
      for (int count = from.read(bytes); count >= 0; count = from.read(bytes)) {
        to.write(bytes, 0, count);
        to.flush();
      }
    }
  }

  private static void forward(InputStream from, int kind, DataOutputStream to) throws IOException {
    var bytes = new byte[8192];
    for (int count = from.read(bytes); count >= 0; count = from.read(bytes)) {
      send(to, kind, bytes, count);
    }
  }

  private static void send(DataOutputStream to, int kind, byte[] bytes, int count)
      throws IOException {
    synchronized (to) {
      to.writeByte(kind);
      to.writeInt(count);
      to.write(bytes, 0, count);
    }
  }

  private static Thread inBackground(Work work) {
    return Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                work.run();
              } catch (IOException | InterruptedException _) {
                // The caller was killed or the bridge was closed, and either ends this work.
              }
            });
  }
}
