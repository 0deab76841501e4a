package wakeline.desktop.keychain;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import wakeline.io.UserFacingException;
import wakeline.loop.ThreadLoop;

/**
 * Puts a timeout on a keychain, which can wait for ever on a prompt. Calls run in order on a loop
 * of their own, so a write that timed out cannot overwrite a later one.
 */
final class TimeLimitedSecretStore implements SecretStore {
  private final SecretStore keychain;
  private final Duration timeout;
  private final ThreadLoop worker = new ThreadLoop("wakeline-keychain");

  private interface Change {
    void make() throws IOException;
  }

  TimeLimitedSecretStore(SecretStore keychain, Duration timeout) {
    this.keychain = keychain;
    this.timeout = timeout;
  }

  @Override
  public Optional<String> get(String key) throws IOException {
    return await(() -> keychain.get(key));
  }

  @Override
  public void put(String key, String value) throws IOException {
    change(() -> keychain.put(key, value));
  }

  @Override
  public void remove(String key) throws IOException {
    change(() -> keychain.remove(key));
  }

  @Override
  public boolean isPersistent() {
    return keychain.isPersistent();
  }

  private void change(Change change) throws IOException {
    await(
        () -> {
          change.make();
          return true;
        });
  }

  private <T> T await(Callable<T> call) throws IOException {
    var result = new FutureTask<>(call);
    worker.execute(result);
    // Only the timeout ends a call, so an aborted dial does not dismiss a half-answered prompt.
    CompletableFuture.delayedExecutor(timeout.toMillis(), MILLISECONDS)
        .execute(() -> result.cancel(true));
    try {
      return result.get();
    } catch (CancellationException e) {
      throw new UserFacingException(
          "The keychain did not answer in time. Is it waiting to be unlocked?", e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException explained
          ? explained
          : new UserFacingException(
              "The keychain failed. WAKELINE_KEYCHAIN=off does without it.", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The wait for the keychain was abandoned.");
    }
  }
}
