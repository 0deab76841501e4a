package wakeline.hermes.auth;

import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.CompletableFuture;
import wakeline.io.Json;

/** A user at a browser, who fills in Hermes's login form if it appears. */
final class ScriptedBrowser implements AutoCloseable {
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .followRedirects(HttpClient.Redirect.NORMAL)
          .cookieHandler(new CookieManager())
          .build();
  private final String user;
  private final String password;
  private CompletableFuture<HttpResponse<String>> page;

  ScriptedBrowser(String user, String password) {
    this.user = user;
    this.password = password;
  }

  void open(URI address) {
    page =
        get(address)
            .thenCompose(
                shown ->
                    shown.uri().getPath().endsWith("/login")
                        ? fillIn(shown.uri())
                        : CompletableFuture.completedFuture(shown));
  }

  /** What the browser shows once it has stopped loading. */
  String page() {
    return page.join().body();
  }

  @Override
  public void close() {
    client.shutdownNow();
  }

  private CompletableFuture<HttpResponse<String>> fillIn(URI form) {
    var fields = Json.object().put("provider", "basic").put("username", user);
    return send(HttpRequest.newBuilder(form.resolve("auth/password-login"))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(fields.put("password", password).toString())))
        .thenCompose(answer -> get(URI.create(Json.text(Json.parse(answer.body()), "next"))));
  }

  private CompletableFuture<HttpResponse<String>> get(URI address) {
    return send(HttpRequest.newBuilder(address));
  }

  private CompletableFuture<HttpResponse<String>> send(HttpRequest.Builder request) {
    return client.sendAsync(request.build(), BodyHandlers.ofString());
  }
}
