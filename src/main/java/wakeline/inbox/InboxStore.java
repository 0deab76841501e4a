package wakeline.inbox;

import java.util.List;
import java.util.function.Consumer;
import wakeline.store.StoreResult;

/** One gateway's inbox on disk. Operations take effect in the order asked. */
public interface InboxStore {

  /** A dismissed item is kept only while its source would report it again. */
  record Stored(InboxItem item, boolean dismissed) {}

  /** The callback may be on any thread. */
  void load(Consumer<StoreResult<List<Stored>>> done);

  void save(Stored stored);

  void remove(String key);

  /** Returns a store that forgets each change, for a process that must leave the inbox as it is. */
  default InboxStore readOnly() {
    InboxStore real = this;
    return new InboxStore() {
      @Override
      public void load(Consumer<StoreResult<List<Stored>>> done) {
        real.load(done);
      }

      @Override
      public void save(Stored stored) {}

      @Override
      public void remove(String key) {}
    };
  }
}
