// The byte with these coordinates in the tower field; for the forward S-box, after the affine
// map. derive_sbox.py prints the network. A wire's name lists the bits of x that it sums.
module aes_out_of_tower (
    input  wire       inverse,
    input  wire [7:0] x,
    output wire [7:0] y
);
    wire x71       = x[1] ^ x[7];
    wire x50       = x[0] ^ x[5];
    wire x42       = x[2] ^ x[4];
    wire x731      = x[3] ^ x71;
    wire x510      = x[1] ^ x50;
    wire x520      = x[2] ^ x50;
    wire x51       = x[0] ^ x510;
    wire x52       = x[0] ^ x520;
    wire x73       = x[1] ^ x731;
    wire x5310     = x[3] ^ x510;
    wire x7531     = x[5] ^ x731;
    wire x754321   = x42 ^ x7531;
    wire x73210    = x520 ^ x7531;
    wire x761      = x[6] ^ x71;
    wire x76421    = x42 ^ x761;
    wire x764321   = x[3] ^ x76421;
    wire x765210   = x520 ^ x761;
    wire [7:0] y_forward = {x71, x73, x42, x731, x73210, x76421, x510, x520} ^ 8'h63;
    wire [7:0] y_inverse = {x50, x754321, x764321, x52, x765210, x5310, x51, x[6]};

    assign y = inverse ? y_inverse : y_forward;
endmodule
