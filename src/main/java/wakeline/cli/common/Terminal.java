package wakeline.cli.common;

import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;

/** A command's surroundings. Results go to {@code out}; logs and errors go to {@code err}. */
public record Terminal(
    InputStream in, PrintWriter out, PrintWriter err, Map<String, String> environment) {}
