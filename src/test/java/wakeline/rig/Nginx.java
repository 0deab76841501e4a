package wakeline.rig;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A real nginx on loopback that serves a gateway under {@code /hermes}, with TLS from a private CA.
 */
public final class Nginx implements AutoCloseable {
  private static final String WEBSOCKETS =
      "proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $connection_upgrade;";

  private final String program = SystemPrograms.find("nginx");
  private final Path folder = Files.createTempDirectory("wakeline-nginx");
  private final ReservedPort port = new ReservedPort(InetAddress.ofLiteral("127.0.0.1"));
  private final TestCertificateAuthority authority = new TestCertificateAuthority(folder);
  private final SystemPrograms.Server server;

  private Nginx(URI gateway, String directives, String names) throws IOException {
    TestCertificateAuthority.Identity identity = authority.issue(names);
    Path config = folder.resolve("nginx.conf");
    Files.writeString(
        config,
        """
      daemon off;
      master_process off;
      pid nginx.pid;
      error_log stderr;
      events {}
      http {
        access_log off;
        client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
        uwsgi_temp_path temp; scgi_temp_path temp;
        map $http_upgrade $connection_upgrade { default upgrade; '' close; }
        server {
          listen 127.0.0.1:%d ssl;
          ssl_protocols TLSv1.2 TLSv1.3;
          ssl_certificate "%s";
          ssl_certificate_key "%s";
          location /hermes/ {
            proxy_pass http://%s/;
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
            proxy_set_header X-Forwarded-Proto https;
            proxy_set_header X-Forwarded-Prefix /hermes;
            %s
          }
        }
      }
      """
            .formatted(
                port.address().getPort(),
                identity.certificate(),
                identity.key(),
                gateway.getAuthority(),
                directives));
    server =
        SystemPrograms.serve(
            port.address(),
            folder.resolve("log"),
            program,
            "-e",
            "stderr",
            "-p",
            folder.toString(),
            "-c",
            config.toString());
  }

  /** Without nginx it aborts the calling test, or fails it when {@code CI=true}. */
  public static Nginx inFrontOf(URI gateway) throws IOException {
    return inFrontOf(gateway, "IP:127.0.0.1");
  }

  /** The same, with a certificate for these subject alternative names. */
  public static Nginx inFrontOf(URI gateway, String names) throws IOException {
    return new Nginx(gateway, WEBSOCKETS, names);
  }

  /** With the commonest mistake in a config: the upgrade headers are not passed on. */
  public static Nginx withoutWebSockets(URI gateway) throws IOException {
    return new Nginx(gateway, "", "IP:127.0.0.1");
  }

  public URI url() {
    return urlThrough(port.url());
  }

  /** The gateway's address by way of a {@link FaultRelay} in front of this nginx. */
  public URI urlThrough(URI relay) {
    return URI.create("https://" + relay.getAuthority() + "/hermes");
  }

  public Path caFile() {
    return authority.file();
  }

  @Override
  public void close() throws IOException {
    try (port) {
      server.close();
      TestFolders.delete(folder);
    }
  }
}
