package wakeline.rig;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import wakeline.host.SshTarget;

/**
 * A real sshd on loopback behind a {@link FaultRelay}, with keys and a client config of its own, so
 * that neither side reads {@code ~/.ssh}.
 */
public final class Sshd implements AutoCloseable {

  private final String program = SystemPrograms.find("sshd");
  private final Path folder = Files.createTempDirectory("wakeline-sshd");
  private final ReservedPort port = new ReservedPort(InetAddress.ofLiteral("127.0.0.1"));
  private final FaultRelay relay = FaultRelay.start(port.url());
  private final SystemPrograms.Server server;

  private Sshd(List<String> settings) throws IOException {
    SystemPrograms.find("ssh");
    for (String key : List.of("host", "user")) {
      SystemPrograms.run(folder, "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key);
    }
    Files.writeString(knownHosts(), "box " + Files.readString(folder.resolve("host.pub")));
    Files.writeString(
        clientConfig(),
        """
      Host *
        HostName 127.0.0.1
        Port %2$d
        HostKeyAlias box
        IdentityFile "%1$s/user"
        IdentitiesOnly yes
        IdentityAgent none
        UserKnownHostsFile "%1$s/known_hosts"
        GlobalKnownHostsFile /dev/null
        KexAlgorithms curve25519-sha256
      """
            .formatted(folder, relay.url().getPort()));
    Path config = folder.resolve("sshd_config");
    Files.writeString(
        config,
        """
      ListenAddress 127.0.0.1:%2$d
      HostKey "%1$s/host"
      AuthorizedKeysFile "%1$s/user.pub"
      AuthenticationMethods publickey
      PidFile none
      StrictModes no
      PermitUserRC no
      SetEnv "HOME=%1$s"
      """
            .formatted(folder, port.address().getPort()));
    Files.write(config, settings, StandardOpenOption.APPEND);
    if (Files.isWritable(Path.of("/run"))) {
      // As root, sshd needs the empty folder that its service would have made.
      Files.createDirectories(Path.of("/run/sshd"));
    }
    server =
        SystemPrograms.serve(
            port.address(), folder.resolve("log"), program, "-De", "-f", config.toString());
  }

  /**
   * Without OpenSSH it aborts the calling test, or fails it when {@code CI=true}.
   *
   * @param settings further lines of {@code sshd_config}
   */
  public static Sshd start(String... settings) throws IOException {
    return new Sshd(List.of(settings));
  }

  /** Runs each command as sshd does for an account whose login shell is this program. */
  public static Sshd withLoginShell(String name) throws IOException {
    return start(
        "ForceCommand exec env SHELL=%1$s %1$s -c \"$SSH_ORIGINAL_COMMAND\""
            .formatted(SystemPrograms.find(name)));
  }

  /** The account's home folder, where its shell looks for start-up files. */
  public Path home() {
    return folder;
  }

  /** This machine under the alias {@code box}, as the user who runs the tests. */
  public SshTarget target() {
    return SshTarget.parse("box").withConfig(clientConfig());
  }

  /** Between ssh and sshd. */
  public FaultRelay relay() {
    return relay;
  }

  public Path clientConfig() {
    return folder.resolve("ssh_config");
  }

  public Path knownHosts() {
    return folder.resolve("known_hosts");
  }

  public Path authorizedKeys() {
    return folder.resolve("user.pub");
  }

  /** The ssh processes that run with this config. */
  public List<ProcessHandle> clients() {
    return ProcessHandle.current()
        .descendants()
        .filter(
            process ->
                List.of(process.info().arguments().orElse(new String[0]))
                    .contains(clientConfig().toString()))
        .toList();
  }

  @Override
  public void close() throws IOException {
    try (port;
        relay) {
      server.close();
      TestFolders.delete(folder);
    }
  }
}
