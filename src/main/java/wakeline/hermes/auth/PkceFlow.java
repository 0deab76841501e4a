package wakeline.hermes.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.loop.BlockingExecutor;
import wakeline.net.ConnectFailureException;

/** Runs one browser sign-in: it holds the PKCE secrets and the port that the browser returns to. */
final class PkceFlow implements AutoCloseable {
  private static final String PATH = "/callback";

  private final String verifier = randomSecret();
  private final String state = randomSecret();
  private final BlockingQueue<HttpExchange> callbacks = new ArrayBlockingQueue<>(1);
  private final HttpServer server;

  /** Turns the code that the browser brings into a saved sign-in. */
  interface CodeExchange {
    void redeem(String code, String verifier) throws ConnectFailureException;
  }

  PkceFlow() throws ConnectFailureException {
    try {
      // Hermes refuses the name localhost as a place to return to.
      server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    } catch (IOException e) {
      throw new ConnectFailureException(
          "Cannot open a port on this computer for the browser to return to.");
    }
    server.setExecutor(task -> BlockingExecutor.start("sign-in-page", task));
    server.createContext(PATH, this::receive);
    server.start();
  }

  URI start(AuthApi authApi, SignInOptions options) {
    URI redirect = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + PATH);
    return authApi.authorization(options, challenge(), redirect, state);
  }

  /** Waits for the browser, and holds its request open until the page can show the result. */
  void finish(Duration timeout, CodeExchange exchange) throws ConnectFailureException {
    HttpExchange browser;
    try {
      browser = callbacks.poll(timeout.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      throw SignInLock.abandoned();
    }
    if (browser == null) {
      throw AuthApi.refusal("The sign-in was not finished in the browser in time. Try again.");
    }
    try {
      String code = parameter(browser, "code");
      if (code.isEmpty()) {
        throw AuthApi.refusal("The sign-in was cancelled or denied in the browser.");
      }
      exchange.redeem(code, verifier);
      sendPage(browser, 200, "You are signed in", "You can close this tab and return to Wakeline.");
    } catch (ConnectFailureException e) {
      sendPage(browser, 400, "You are not signed in", "Return to Wakeline to see why.");
      throw e;
    }
  }

  @Override
  public void close() {
    // The server's stop swallows an interrupt, and then does not wait for its port to close.
    boolean interrupted = Thread.interrupted();
    server.stop(0);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Any page can send the browser here, so a wrong state neither signs in nor ends the wait. */
  private void receive(HttpExchange browser) {
    byte[] claimed = parameter(browser, "state").getBytes(UTF_8);
    if (!MessageDigest.isEqual(state.getBytes(UTF_8), claimed) || !callbacks.offer(browser)) {
      sendPage(browser, 400, "This page is out of date", "Start the sign-in again from Wakeline.");
    }
  }

  private static String parameter(HttpExchange browser, String name) {
    Matcher value =
        Pattern.compile("(?:^|&)" + name + "=([^&]*)")
            .matcher(String.valueOf(browser.getRequestURI().getRawQuery()));
    return value.find() ? URLDecoder.decode(value.group(1), UTF_8) : "";
  }

  private static void sendPage(HttpExchange browser, int status, String heading, String advice) {
    byte[] page =
        """
        <!doctype html>
        <html lang="en">
        <meta charset="utf-8">
        <meta name="color-scheme" content="light dark">
        <title>Wakeline</title>
        <body style="font: 1.1rem/1.5 system-ui; text-align: center; margin: 30vh 2rem 0">
        <h1>%s</h1>
        <p>%s</p>
        """
            .formatted(heading, advice)
            .getBytes(UTF_8);
    try (browser) {
      browser.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
      browser.getResponseHeaders().set("Cache-Control", "no-store");
      browser.sendResponseHeaders(status, page.length);
      browser.getResponseBody().write(page);
    } catch (IOException _) {
      // The tab has been closed, which does not change how the sign-in ended.
    }
  }

  private String challenge() {
    try {
      return urlSafe(MessageDigest.getInstance("SHA-256").digest(verifier.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java runtime has SHA-256", e);
    }
  }

  private static String randomSecret() {
    byte[] bytes = new byte[32];
    new SecureRandom().nextBytes(bytes);
    return urlSafe(bytes);
  }

  private static String urlSafe(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
