package wakeline.connection;

import wakeline.chat.port.ChatFiles;
import wakeline.download.DownloadService;
import wakeline.download.RemoteFile;

/** Keeps the fetched files in step with the chats. */
record DownloadedChatFiles(DownloadService downloads) implements ChatFiles {
  @Override
  public void onUploaded(String chatId, String path, byte[] content) {
    downloads.keep(RemoteFile.uploaded(chatId, path), content);
  }

  @Override
  public void onChatDeleted(String chatId) {
    downloads.deleteChat(chatId);
  }
}
