package wakeline.cli.common;

import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;

/**
 * The streams and variables of a command. Results go to {@code out}, and all else to {@code err}.
 */
public record Terminal(
    InputStream in, PrintWriter out, PrintWriter err, Map<String, String> environment) {

  /** Prints a line of the result. */
  public void print(String line) {
    out.println(line);
    out.flush();
  }

  /** Prints a remark or an error. */
  public void warn(String line) {
    err.println(line);
    err.flush();
  }
}
