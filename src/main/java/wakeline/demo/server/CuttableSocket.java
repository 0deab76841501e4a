package wakeline.demo.server;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.util.Arrays;

/** A TCP connection that can be cut. After that nothing crosses it either way, not even a close. */
final class CuttableSocket implements Closeable {
  private final Socket socket;
  private final byte[] buffer = new byte[32 << 10];
  private volatile boolean cut;

  CuttableSocket(Socket socket) {
    this.socket = socket;
  }

  void cut() {
    cut = true;
  }

  boolean isCut() {
    return cut;
  }

  /** Waits for bytes. The end of the stream is an {@link EOFException}. */
  byte[] read() throws IOException {
    while (true) {
      int count = socket.getInputStream().read(buffer);
      if (count < 0) {
        throw new EOFException();
      }
      if (!cut) {
        return Arrays.copyOf(buffer, count);
      }
    }
  }

  void write(byte[] bytes) throws IOException {
    if (!cut) {
      socket.getOutputStream().write(bytes);
    }
  }

  /** Ends the sending side only, so that what was written still arrives. */
  void hangUp() {
    quietly(
        () -> {
          if (!cut) {
            socket.shutdownOutput();
          }
        });
  }

  void reset() {
    quietly(() -> socket.setSoLinger(true, 0));
    close();
  }

  @Override
  public void close() {
    quietly(socket);
  }

  /** Takes a step in ending a connection, which can fail only because it has already ended. */
  static void quietly(Closeable step) {
    try {
      step.close();
    } catch (IOException _) {
      // The connection has ended already.
    }
  }
}
