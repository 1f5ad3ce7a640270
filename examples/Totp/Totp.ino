// Prints the codes that an authenticator app shows (TOTP, RFC 6238).
#include <dunnock.h>

// The raw bytes of the secret. An app is given the same bytes in base32.
const char secret[] = "12345678901234567890";

// `unixTime` is UTC, from a real-time clock or the network.
void printCode(uint32_t unixTime) {
  char code[6 + 1];
  if (dnk_totp_sha1(code, 6, secret, strlen(secret), unixTime, 30) == DNK_OK) {
    Serial.println(code);
  }
}

void setup() {
  Serial.begin(115200);
  printCode(59);
  printCode(1111111109);
  Serial.println(F("done"));
}

void loop() {}
