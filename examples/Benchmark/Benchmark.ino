// Times the builds listed in builds.h on this board: a cipher on one block with its key set up,
// and a hash on 55 bytes. Each line has the name, the cycles, and the start of the output, for a
// key and a message of zeros. The cycles take in the timer interrupt, so they are a little high.
#include <dunnock.h>

const uint8_t RUNS = 8;
uint8_t zeros[55], output[64];

void report(const __FlashStringHelper *name, void (*work)()) {
  Serial.flush();
  uint32_t start = micros();
  for (uint8_t run = 0; run < RUNS; run++) work();
  uint32_t cycles = (micros() - start) * (F_CPU / 1000000) / RUNS;

  char text[DNK_HEX_SIZE(8)];
  if (dnk_hex_encode(text, sizeof text, output, 8) != DNK_OK) return;
  Serial.print(name);
  Serial.print(' ');
  Serial.print(cycles);
  Serial.print(' ');
  Serial.println(text);
}

const void *currentKey;

#define CIPHER(name)                                                                    \
  {                                                                                     \
    dnk_##name##_key key;                                                               \
    dnk_##name##_init(&key, zeros);                                                     \
    currentKey = &key;                                                                  \
    report(F(#name), [] {                                                               \
      dnk_##name##_encrypt((const dnk_##name##_key *)currentKey, output, zeros);        \
    });                                                                                 \
  }
#define HASH(name) report(F(#name), [] { dnk_##name(output, zeros, sizeof zeros); });

void setup() {
  Serial.begin(115200);
#include "builds.h"
  Serial.println(F("done"));
}

void loop() {}
