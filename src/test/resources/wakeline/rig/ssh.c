/*
 * Stands in for ssh.exe under Wine, which has none and cannot give pipes to a Linux program. It sends
 * its arguments, as the Windows C runtime has split them, and then its input to SshBridge, which runs
 * the real ssh. A frame is a kind (1 byte), a length (4 bytes, big-endian) and that many bytes.
 */
#include <winsock2.h>
#include <windows.h>
#include <stdlib.h>
#include <string.h>

enum { ARGUMENT = 0, OUTPUT = 1, ERRORS = 2, STATUS = 3, INPUT_FOLLOWS = 4, FAILED = 255 };

static SOCKET bridge;

static void send_frame(char kind, const char *bytes, int length) {
  u_long size = htonl(length);
  send(bridge, &kind, 1, 0);
  send(bridge, (const char *)&size, 4, 0);
  send(bridge, bytes, length, 0);
}

static void receive(void *into, int length) {
  for (char *next = into; length > 0;) {
    int count = recv(bridge, next, length, 0);
    if (count <= 0) ExitProcess(FAILED);
    next += count;
    length -= count;
  }
}

static DWORD WINAPI forward_input(void *unused) {
  char bytes[8192];
  DWORD count;
  while (ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes, sizeof bytes, &count, NULL) && count > 0) {
    send(bridge, bytes, count, 0);
  }
  return shutdown(bridge, SD_SEND);
}

int wmain(int argc, wchar_t **argv) {
  static char bytes[1 << 17];
  const char *port = getenv("SSH_BRIDGE_PORT"), *key = getenv("SSH_BRIDGE_KEY");
  WSADATA sockets;
  if (!port || !key || WSAStartup(MAKEWORD(2, 2), &sockets)) return FAILED;
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(atoi(port))};
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  bridge = socket(AF_INET, SOCK_STREAM, 0);
  if (connect(bridge, (struct sockaddr *)&address, sizeof address)) return FAILED;

  send_frame(ARGUMENT, key, strlen(key));
  for (int i = 1; i < argc; i++) {
    int length = WideCharToMultiByte(CP_UTF8, 0, argv[i], -1, bytes, sizeof bytes, NULL, NULL);
    send_frame(ARGUMENT, bytes, length - 1);
  }
  send_frame(INPUT_FOLLOWS, "", 0);
  CreateThread(NULL, 0, forward_input, NULL, 0, NULL);

  for (;;) {
    char kind;
    u_long size;
    DWORD written;
    receive(&kind, 1);
    receive(&size, 4);
    receive(bytes, ntohl(size));
    if (kind == STATUS) ExitProcess((unsigned char)bytes[0]);
    HANDLE stream = GetStdHandle(kind == OUTPUT ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
    WriteFile(stream, bytes, ntohl(size), &written, NULL);
  }
}
