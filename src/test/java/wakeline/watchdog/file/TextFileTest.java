package wakeline.watchdog.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import wakeline.host.CommandResult;
import wakeline.host.Host;
import wakeline.host.LocalHost;
import wakeline.net.route.Route;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It needs a POSIX shell and POSIX permissions")
class TextFileTest {
  private static final LocalHost HERE = new LocalHost(Map.of("PATH", "/usr/bin:/bin"));
  private static final Optional<String> OLD = Optional.of("\uFEFFa: é😀\r\nb: $(x) '\\n'");
  private static final Optional<String> NEW = Optional.of("\uFEFFa: é😀\r\nb: 2\n\n");

  private Path folder;
  private Path file;

  /** A login that prints a banner, over a connection that may lose the end of its input. */
  private record Login(UnaryOperator<byte[]> wire) implements Host {
    @Override
    public ProcessBuilder command(List<String> argv) {
      ProcessBuilder command = HERE.command(argv);
      command.command().addAll(0, List.of("sh", "-c", "printf Welcome; exec \"$@\"", "sh"));
      return command;
    }

    @Override
    public CommandResult run(List<String> argv, byte[] input, Duration patience)
        throws IOException {
      return Host.super.run(argv, wire.apply(input), patience);
    }

    @Override
    public Route loopback(int port) {
      return HERE.loopback(port);
    }
  }

  static List<Named<Host>> hosts() {
    return List.of(Named.of("local", HERE), Named.of("shell", new Login(input -> input)));
  }

  @BeforeEach
  void write(@TempDir Path root) throws IOException {
    folder = Files.createDirectory(root.resolve("it's a $home * -> x"));
    file = Files.writeString(folder.resolve("config.yaml"), OLD.get());
  }

  @AfterEach
  void nothingIsLeftBehind() {
    assertThat(folder).isDirectoryNotContaining("glob:**/wakeline*");
  }

  private TextFile on(Host host) {
    return TextFile.on(host, file.toString());
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void keepsBytesLinksAndModeAndTheFileItself(Host host) throws IOException {
    Path real = Files.move(file, folder.resolveSibling("real.yaml"));
    Files.createSymbolicLink(folder.resolve("hop"), real);
    Files.createSymbolicLink(file, Path.of("hop"));
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    Object inode = Files.getAttribute(real, "unix:ino");

    assertThat(on(host).read()).isEqualTo(OLD);
    on(host).compareAndWrite(OLD, NEW);

    assertThat(Files.readString(real)).isEqualTo(NEW.get());
    assertThat(Files.readSymbolicLink(file)).hasToString("hop");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-r-----");
    assertThat(Files.getAttribute(real, "unix:ino")).isEqualTo(inode);
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void rootKeepsAnotherUsersOwnership(Host host) throws IOException {
    assumeTrue(Files.getAttribute(file, "unix:uid").equals(0), "only root can give a file away");
    Files.setAttribute(file, "unix:uid", 1234);
    Files.setAttribute(file, "unix:gid", 2345);
    on(host).compareAndWrite(OLD, NEW);
    assertThat(Files.readAttributes(file, "unix:uid,gid"))
        .isEqualTo(Map.of("uid", 1234, "gid", 2345));

    Files.delete(file);
    Files.setAttribute(folder, "unix:uid", 1234);
    on(host).compareAndWrite(Optional.empty(), NEW);
    assertThat(Files.getAttribute(file, "unix:uid")).isEqualTo(1234);
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void leavesAReadOnlyFileAlone(Host host) throws IOException {
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--r--r--"));
    assertThatThrownBy(() -> on(host).compareAndWrite(OLD, NEW))
        .hasMessageContaining("no permission");
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void leavesAFileThatIsNotAsItWasRead(Host host) throws IOException {
    for (var read : List.of(NEW, OLD.map(text -> text + "\n"), Optional.<String>empty())) {
      assertThatThrownBy(() -> on(host).compareAndWrite(read, Optional.of("x")))
          .hasMessageContaining("was changed");
    }
    assertThat(Files.readString(file)).isEqualTo(OLD.get());
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void createsAPrivateFileAndRemovesItAgain(Host host) throws IOException {
    Files.delete(file);
    assertThat(on(host).read()).isEmpty();
    on(host).compareAndWrite(Optional.empty(), NEW);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    on(host).compareAndWrite(NEW, Optional.of(""));
    assertThat(on(host).read()).contains("");
    on(host).compareAndWrite(Optional.of(""), Optional.empty());
    assertThat(file).doesNotExist();
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void namesWhatCannotBeRead(Host host) throws IOException {
    Files.write(file, new byte[] {'a', (byte) 0xE9});
    assertThatThrownBy(on(host)::read).hasMessageContaining("not UTF-8");
    Files.write(file, new byte[TextFile.MAX_BYTES + 1]);
    assertThatThrownBy(on(host)::read).hasMessageContaining("4 MiB");
    Files.delete(file);
    Files.createSymbolicLink(file, file);
    assertThatThrownBy(on(host)::read).hasMessageContaining("is not a file");
    assertThatThrownBy(TextFile.on(host, folder + "/no/config.yaml")::read)
        .hasMessageContaining("does not exist");
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void aLongerAndAShorterTextReachEveryNameOfTheFile(Host host) throws IOException {
    Path link = Files.createLink(folder.resolve("mounted"), file);
    Optional<String> longer = NEW.map(text -> text.repeat(5000));

    on(host).compareAndWrite(OLD, longer);
    assertThat(Files.readString(link)).isEqualTo(longer.get());
    on(host).compareAndWrite(longer, NEW);
    assertThat(Files.readString(link)).isEqualTo(NEW.get());
  }

  @Test
  void inputThatWasCutShortNeverBecomesTheFile() throws IOException {
    var broken = new Login(input -> Arrays.copyOf(input, input.length - 1));
    assertThatThrownBy(() -> on(broken).compareAndWrite(OLD, NEW)).hasMessageContaining("failed");
    assertThat(Files.readString(file)).isEqualTo(OLD.get());
  }
}
