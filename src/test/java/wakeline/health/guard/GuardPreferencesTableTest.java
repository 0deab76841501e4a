package wakeline.health.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.store.Database;
import wakeline.store.StoreResult;

class GuardPreferencesTableTest {
  @Test
  void theChoiceOfFormatTwoOpensWhole(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("wakeline.db");
    try (InputStream fixture =
        getClass().getResourceAsStream("/wakeline/chat/sqlite/format-2.db")) {
      Files.copy(fixture, file);
    }
    var loaded = new CompletableFuture<StoreResult<GuardPreferences>>();
    try (Database database = Database.open(file)) {
      new GuardPreferencesTable(database, "home").load(loaded::complete);
    }
    var settings =
        new GuardSettings(
            true,
            Map.of(GuardParameter.INTERVAL, 7.5, GuardParameter.GIVE_UP_AFTER, 9.0),
            OptionalInt.of(8642),
            ExtraTarget.parseAll(List.of("db=box:5432", "worker=/run/worker.lock")));
    assertThat(loaded)
        .isCompletedWithValue(new StoreResult.Ok<>(new GuardPreferences(true, settings, "chat-1")));
  }
}
