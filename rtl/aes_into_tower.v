// A byte in the coordinates of the tower field; for the inverse S-box, after undoing the
// affine map. derive_sbox.py prints the network. A wire's name lists the bits of x that it sums.
module aes_into_tower (
    input  wire       inverse,
    input  wire [7:0] x,
    output wire [7:0] y
);
    wire x64       = x[4] ^ x[6];
    wire x74       = x[4] ^ x[7];
    wire x764      = x[6] ^ x74;
    wire x10       = x[0] ^ x[1];
    wire x6410     = x64 ^ x10;
    wire x65410    = x[5] ^ x6410;
    wire x6540     = x[1] ^ x65410;
    wire x6510     = x[4] ^ x65410;
    wire x650      = x[1] ^ x6510;
    wire x7650     = x[7] ^ x650;
    wire x43       = x[3] ^ x[4];
    wire x6310     = x6410 ^ x43;
    wire x430      = x[0] ^ x43;
    wire x63210    = x[2] ^ x6310;
    wire x74310    = x764 ^ x6310;
    wire x72       = x[2] ^ x[7];
    wire x752      = x[5] ^ x72;
    wire x765210   = x6510 ^ x72;
    wire [7:0] y_forward = {x74310, x[0], x650, x63210, x765210, x6540, x6510, x7650};
    wire [7:0] y_inverse = {x764, x752, x430, x65410, x74, x6410, x64, x6310} ^ 8'he7;

    assign y = inverse ? y_inverse : y_forward;
endmodule
