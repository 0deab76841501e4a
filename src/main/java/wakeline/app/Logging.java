package wakeline.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeAndTimeBasedRollingPolicy;
import ch.qos.logback.core.util.FileSize;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;

/** Sets Logback up in code, since the log's folder is known only at run time. */
final class Logging {
  private Logging() {}

  /** Logs to standard error, because standard output is only for results. */
  static void toStandardError() {
    LoggerContext context = context();
    context.reset();
    context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.ERROR);
    context.getLogger("wakeline").setLevel(Level.INFO);
    // This library logs frames, and addresses that hold the token.
    context.getLogger("org.java_websocket").setLevel(Level.OFF);
    var console = new ConsoleAppender<ILoggingEvent>();
    console.setTarget("System.err");
    attach(console, "%msg%n");
  }

  static void alsoToFileIn(Path folder) {
    var file = new RollingFileAppender<ILoggingEvent>();
    file.setContext(context());
    file.setFile(folder.resolve("wakeline.log").toString());
    var policy = new SizeAndTimeBasedRollingPolicy<ILoggingEvent>();
    policy.setContext(context());
    policy.setParent(file);
    policy.setFileNamePattern(folder.toString().replace("%", "\\%") + "/wakeline.%d.%i.log");
    policy.setMaxFileSize(FileSize.valueOf("5MB"));
    policy.setTotalSizeCap(FileSize.valueOf("25MB"));
    policy.setMaxHistory(14);
    policy.start();
    file.setRollingPolicy(policy);
    attach(file, "%d{ISO8601} %-5level [%thread] %msg%n");
  }

  private static void attach(OutputStreamAppender<ILoggingEvent> appender, String pattern) {
    var encoder = new PatternLayoutEncoder();
    encoder.setContext(context());
    encoder.setPattern(pattern);
    encoder.setCharset(UTF_8);
    encoder.start();
    appender.setContext(context());
    appender.setEncoder(encoder);
    appender.start();
    context().getLogger(Logger.ROOT_LOGGER_NAME).addAppender(appender);
  }

  private static LoggerContext context() {
    return (LoggerContext) LoggerFactory.getILoggerFactory();
  }
}
