package wakeline.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.win32.StdCallLibrary;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.io.UserFacingException;

/**
 * Makes the standard streams that lead to a Windows console carry UTF-8, as files and pipes do. The
 * console's own code page lacks most characters, even curly quotation marks, and would turn them
 * into question marks. So the text goes through the console's Unicode functions.
 */
final class WindowsConsole {
  private static final int INPUT = -10;
  private static final int OUTPUT = -11;
  private static final int ERROR = -12;
  private static final char CONTROL_Z = 0x1a;

  interface Kernel extends StdCallLibrary {
    Kernel INSTANCE = Native.load("kernel32", Kernel.class);

    Pointer GetStdHandle(int stream);

    boolean GetConsoleMode(Pointer console, IntByReference mode);

    boolean ReadConsoleW(
        Pointer console, char[] text, int room, IntByReference read, @Nullable Pointer control);

    boolean WriteConsoleW(
        Pointer console, char[] text, int length, IntByReference written, @Nullable Pointer unused);
  }

  private WindowsConsole() {}

  static void useUnicode() {
    console(INPUT).map(Keyboard::new).ifPresent(System::setIn);
    console(OUTPUT).map(WindowsConsole::printTo).ifPresent(System::setOut);
    console(ERROR).map(WindowsConsole::printTo).ifPresent(System::setErr);
  }

  /** Returns nothing if the stream is a file or a pipe. */
  private static Optional<Pointer> console(int stream) {
    return Optional.ofNullable(Kernel.INSTANCE.GetStdHandle(stream))
        .filter(handle -> Kernel.INSTANCE.GetConsoleMode(handle, new IntByReference()));
  }

  private static PrintStream printTo(Pointer console) {
    return new PrintStream(new Display(console), true, UTF_8);
  }

  /** Relies on Java's encoders, which never divide a character between two writes. */
  private static final class Display extends OutputStream {
    private final Pointer console;

    Display(Pointer console) {
      this.console = console;
    }

    @Override
    public void write(int b) throws IOException {
      write(new byte[] {(byte) b});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      String rest = new String(bytes, offset, length, UTF_8);
      var written = new IntByReference();
      while (!rest.isEmpty()) {
        if (!Kernel.INSTANCE.WriteConsoleW(
            console, rest.toCharArray(), rest.length(), written, null)) {
          throw new UserFacingException("The console cannot be written to.");
        }
        rest = rest.substring(written.getValue());
      }
    }
  }

  private static final class Keyboard extends InputStream {
    private final Pointer console;
    private InputStream line = InputStream.nullInputStream();

    Keyboard(Pointer console) {
      this.console = console;
    }

    @Override
    public int read() throws IOException {
      return pendingLine().read();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      return pendingLine().read(bytes, offset, length);
    }

    /** Ctrl+Z at the start of a line ends the input. */
    private InputStream pendingLine() throws IOException {
      if (line.available() == 0) {
        String typed = readLine();
        boolean ended = typed.indexOf(CONTROL_Z) == 0;
        line = new ByteArrayInputStream(ended ? new byte[0] : typed.getBytes(UTF_8));
      }
      return line;
    }

    /** Returns an empty string after Ctrl+C. */
    private String readLine() throws IOException {
      var typed = new StringBuilder();
      var chunk = new char[8192];
      var read = new IntByReference();
      do {
        if (!Kernel.INSTANCE.ReadConsoleW(console, chunk, chunk.length, read, null)) {
          throw new UserFacingException("The console cannot be read.");
        }
        typed.append(chunk, 0, read.getValue());
      } while (read.getValue() == chunk.length && chunk[chunk.length - 1] != '\n');
      return typed.toString();
    }
  }
}
