package wakeline.demo.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The head of an HTTP request. Header names are in lower case. */
public record HttpRequestHead(
    String method, String path, Map<String, String> query, Map<String, String> headers) {
  /** Throws {@link IllegalArgumentException} if the text is not the head of a request. */
  public static HttpRequestHead parse(String head) {
    List<String> lines = head.lines().takeWhile(line -> !line.isEmpty()).toList();
    String[] start = lines.isEmpty() ? new String[0] : lines.getFirst().split(" ", -1);
    if (start.length != 3) {
      throw new IllegalArgumentException("not an HTTP request line");
    }
    Map<String, String> headers = new HashMap<>();
    for (String line : lines.subList(1, lines.size())) {
      String[] header = line.split(":", 2);
      headers.put(header[0].toLowerCase(Locale.ROOT), header[header.length - 1].strip());
    }
    return of(start[0], URI.create(start[1]), headers);
  }

  public static HttpRequestHead of(HttpExchange exchange) {
    Map<String, String> headers = new HashMap<>();
    exchange
        .getRequestHeaders()
        .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values.getFirst()));
    return of(exchange.getRequestMethod(), exchange.getRequestURI(), headers);
  }

  private static HttpRequestHead of(String method, URI target, Map<String, String> headers) {
    Map<String, String> query = new HashMap<>();
    for (String pair : Objects.requireNonNullElse(target.getRawQuery(), "").split("&", -1)) {
      String[] parts = pair.split("=", 2);
      query.put(parts[0], parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
    }
    return new HttpRequestHead(
        method, Objects.requireNonNullElse(target.getPath(), ""), query, headers);
  }

  public String header(String name) {
    return headers.getOrDefault(name, "");
  }

  public String param(String name) {
    return query.getOrDefault(name, "");
  }

  public int count(String name, int fallback, int max) {
    String value = query.getOrDefault(name, String.valueOf(fallback));
    if (!value.matches("\\d{1,9}") || Integer.parseInt(value) > max) {
      throw new RefusalException(422, name + " must be a whole number from 0 to " + max);
    }
    return Integer.parseInt(value);
  }
}
