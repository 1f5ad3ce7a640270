// Seals sensor readings with AES-CCM, opens them, and shows that a changed packet is refused.
//
// A nonce must never repeat under one key, not even after a reset. This one is the number of the
// node, a count of resets kept in EEPROM, and a count of packets since the last reset.
#include <EEPROM.h>
#include <dunnock.h>

// An example. Give each device a random key of its own.
const uint8_t rawKey[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

struct Reading {
  int16_t centidegrees;
  uint16_t millivolts;
};

struct Packet {
  uint32_t nonce[3];  // node, resets, packets: sent in the clear
  uint8_t body[sizeof(Reading)];
  uint8_t tag[8];
};

dnk_aes128_key key;
uint32_t node = 7, resets, packets;

bool seal(Packet &packet, const Reading &reading) {
  packet.nonce[0] = node;
  packet.nonce[1] = resets;
  packet.nonce[2] = packets++;
  return dnk_ccm_seal(dnk_aes128_cipher(&key), packet.body, packet.tag, sizeof packet.tag,
                      (const uint8_t *)packet.nonce, sizeof packet.nonce, NULL, 0, &reading,
                      sizeof reading) == DNK_OK;
}

// A real receiver also refuses a nonce that is not later than the last one from that node.
void receive(const Packet &packet) {
  Reading reading;
  if (dnk_ccm_open(dnk_aes128_cipher(&key), (uint8_t *)&reading, packet.tag, sizeof packet.tag,
                   (const uint8_t *)packet.nonce, sizeof packet.nonce, NULL, 0, packet.body,
                   sizeof packet.body) == DNK_OK) {
    Serial.println(reading.centidegrees);
  } else {
    Serial.println(F("refused"));
  }
}

void setup() {
  Serial.begin(115200);
  EEPROM.get(0, resets);
  EEPROM.put(0, ++resets);  // before the first packet, so that no reset can repeat a nonce
  dnk_aes128_init(&key, rawKey);

  Packet packet;
  char text[DNK_HEX_SIZE(sizeof packet)];
  if (seal(packet, Reading{2150, 3300}) &&
      dnk_hex_encode(text, sizeof text, &packet, sizeof packet) == DNK_OK) {
    Serial.println(text);
    receive(packet);
    packet.body[0] ^= 1;
    receive(packet);
  }
  Serial.println(F("done"));
}

void loop() {}
