package wakeline.net;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Looks up a name without waiting long for an earlier look-up of it.
 *
 * <p>The JDK runs the look-ups of one spelling in turn, so one that hangs on the old network would
 * hold up all that follow. DNS ignores case, so a blocked look-up uses other capitals.
 */
public final class DnsLookup {
  private static final int SPELLINGS = 16;
  private static final long LOCK_TIMEOUT_MILLIS = 500;
  private static final Map<String, Lock> LOCKS = new ConcurrentHashMap<>();

  private DnsLookup() {}

  /** Blocks. It fails at once if every spelling hangs, so threads cannot pile up in an outage. */
  public static List<InetAddress> resolve(String host) throws UnknownHostException {
    if (HostNames.literal(host).isPresent()) {
      return List.of(InetAddress.getAllByName(host));
    }
    for (int n = 0; n < SPELLINGS; n++) {
      String spelling = withCapitals(host, n);
      Lock lock = LOCKS.computeIfAbsent(spelling, _ -> new ReentrantLock());
      if (tryLock(lock, n == 0 ? LOCK_TIMEOUT_MILLIS : 0)) {
        try {
          return List.of(InetAddress.getAllByName(spelling));
        } finally {
          lock.unlock();
        }
      }
    }
    throw new UnknownHostException(host);
  }

  private static boolean tryLock(Lock lock, long millis) {
    try {
      return lock.tryLock(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException abandoned) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Each bit of the pattern says whether the next letter is a capital. */
  private static String withCapitals(String host, int pattern) {
    var spelling = new StringBuilder();
    int rest = pattern;
    for (int i = 0; i < host.length(); i++) {
      char c = host.charAt(i);
      spelling.append((rest & 1) == 1 ? Character.toUpperCase(c) : c);
      if (Character.isLetter(c)) {
        rest >>= 1;
      }
    }
    return spelling.toString();
  }
}
