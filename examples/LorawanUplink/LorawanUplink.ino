// Builds a LoRaWAN 1.0 uplink: AES-CTR encrypts the payload, and AES-CMAC signs the frame.
#include <dunnock.h>

// Example values. A real device has keys of its own, and never uses a frame counter twice.
const uint8_t networkKey[16] = {0x44, 0x02, 0x42, 0x41, 0xed, 0x4c, 0xe9, 0xa6,
                                0x8c, 0x6a, 0x8b, 0xc0, 0x55, 0x23, 0x3f, 0xd3};
const uint8_t applicationKey[16] = {0xec, 0x92, 0x58, 0x02, 0xae, 0x43, 0x0c, 0xa7,
                                    0x7f, 0xd3, 0xdd, 0x73, 0xcb, 0x2c, 0xc5, 0x88};
const uint32_t deviceAddress = 0x49be7df1;
const uint32_t frameCounter = 2;

const size_t HEADER_BYTES = 9, MIC_BYTES = 4;

void putLittleEndian(uint8_t *out, uint32_t value, uint8_t bytes) {
  for (; bytes--; value >>= 8) *out++ = value;
}

// LoRaWAN's blocks A1 and B0 differ only in their first and last bytes.
void fillBlock(uint8_t block[16], uint8_t first, uint8_t last) {
  memset(block, 0, 16);
  block[0] = first;
  putLittleEndian(block + 6, deviceAddress, 4);
  putLittleEndian(block + 10, frameCounter, 4);
  block[15] = last;
}

bool buildUplink(uint8_t *frame, uint8_t port, const void *payload, uint8_t length) {
  frame[0] = 0x40;  // unconfirmed data up
  putLittleEndian(frame + 1, deviceAddress, 4);
  frame[5] = 0;  // no options
  putLittleEndian(frame + 6, frameCounter, 2);
  frame[8] = port;

  dnk_aes128_key key;
  uint8_t block[16];
  dnk_aes128_init(&key, applicationKey);
  fillBlock(block, 0x01, 1);
  dnk_ctr(dnk_aes128_cipher(&key), frame + HEADER_BYTES, block, payload, length);

  dnk_cmac_ctx mac;
  dnk_aes128_init(&key, networkKey);
  fillBlock(block, 0x49, HEADER_BYTES + length);
  dnk_cmac_init(&mac, dnk_aes128_cipher(&key));
  dnk_cmac_update(&mac, block, sizeof block);
  dnk_cmac_update(&mac, frame, HEADER_BYTES + length);
  dnk_status status = dnk_cmac_final(&mac, frame + HEADER_BYTES + length, MIC_BYTES);
  dnk_wipe(&key, sizeof key);
  return status == DNK_OK;
}

void setup() {
  Serial.begin(115200);
  uint8_t frame[HEADER_BYTES + 4 + MIC_BYTES];
  char text[DNK_HEX_SIZE(sizeof frame)];
  if (buildUplink(frame, 1, "test", 4) &&
      dnk_hex_encode(text, sizeof text, frame, sizeof frame) == DNK_OK) {
    Serial.println(text);
  }
  Serial.println(F("done"));
}

void loop() {}
