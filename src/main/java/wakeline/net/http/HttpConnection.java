package wakeline.net.http;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalLong;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.util.Timeout;
import wakeline.net.ConnectFailureException;
import wakeline.net.SizeLimits;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.TcpConnection;

/** Carries requests over one socket, one at a time. It connects for the first of them. */
final class HttpConnection {
  private static final Http1Config HEAD_LIMITS =
      Http1Config.custom().setMaxLineLength(64 << 10).setMaxHeaderCount(200).build();
  private static final int BUFFER_BYTES = 8 << 10;

  private final OpenRoute openRoute;
  private final TcpConnection tcp = new TcpConnection();
  private final DefaultBHttpClientConnection http = new DefaultBHttpClientConnection(HEAD_LIMITS);
  private volatile boolean awaitingResponse;
  private volatile boolean keptAlive;

  HttpConnection(OpenRoute openRoute) {
    this.openRoute = openRoute;
  }

  /** Blocks until the whole response has arrived. Only an abort ends it sooner. */
  GatewayHttp.Response exchange(ClassicHttpRequest request, TransferListener listener)
      throws IOException, HttpException {
    keptAlive = false;
    awaitingResponse = true;
    if (!http.isOpen()) {
      Socket socket = tcp.connect(openRoute);
      socket.setTcpNoDelay(true);
      http.bind(socket);
    }
    var executor = new HttpRequestExecutor();
    HttpCoreContext context = HttpCoreContext.create();
    ClassicHttpResponse response = executor.execute(request, http, context);
    awaitingResponse = false;
    HttpEntity entity = response.getEntity();
    ByteBuffer body = entity == null ? ByteBuffer.allocate(0) : read(entity, listener);
    keptAlive = executor.keepAlive(request, response, http, context);
    return new GatewayHttp.Response(response.getCode(), List.of(response.getHeaders()), body);
  }

  /** This closes nothing, because closing a body's stream would first read the rest of it. */
  private static ByteBuffer read(HttpEntity entity, TransferListener listener) throws IOException {
    long length = entity.getContentLength();
    OptionalLong total = length < 0 ? OptionalLong.empty() : OptionalLong.of(length);
    InputStream in = entity.getContent();
    var body = new ByteArrayOutputStream();
    byte[] buffer = new byte[BUFFER_BYTES];
    for (int count = 0; count >= 0; count = in.read(buffer)) {
      body.write(buffer, 0, count);
      if (body.size() > SizeLimits.MAX_INBOUND_BYTES) {
        throw new ConnectFailureException(SizeLimits.TOO_LARGE);
      }
      listener.onProgress(body.size(), total);
    }
    return ByteBuffer.wrap(body.toByteArray());
  }

  /** Returns whether a request has begun, and the head of its response has not arrived. */
  boolean isAwaitingResponse() {
    return awaitingResponse;
  }

  /** Returns whether the last response was read in full and left the connection open. */
  boolean isKeptAlive() {
    return keptAlive;
  }

  /**
   * Returns whether the server has sent nothing since its last response, not even a close, and the
   * plain-http policy still permits the socket's address. It blocks for a moment.
   */
  boolean isReusable() {
    try {
      tcp.checkPolicy(openRoute);
      return !http.isStale() && !http.isDataAvailable(Timeout.ONE_MILLISECOND);
    } catch (IOException refusedOrClosed) {
      return false;
    }
  }

  /** Ends an idle connection in the ordinary way, without blocking. */
  void close() {
    try {
      tcp.close();
    } catch (IOException e) {
      tcp.abort();
    }
  }

  void abort() {
    tcp.abort();
  }
}
