// The S-box of AES and its inverse, around one inverter in a tower of fields (after Canright,
// CHES 2005). Each field is a pair {high, low} over the one below, in a normal basis:
//
//   GF(4)    {w^2, w}     w^2 + w = 1       w = bd, as a byte of the AES field
//   GF(16)   {z^4, z}     z^2 + z = w^2     z = 5c
//   GF(256)  {y^16, y}    y^2 + y = wz      y = fe
//
// With n for the right side of the equation, the same two rules hold at each level:
//
//   {a, b} {c, d} = {ac + e, bd + e}, where e = n (a + b)(c + d)
//   1 / {a, b}    = {b / m, a / m},   where m = ab + n (a + b)^2
module aes_sbox (
    input  wire       inverse,
    input  wire [7:0] in,
    output wire [7:0] out
);
    function automatic [1:0] gf4_product(input [1:0] p, input [1:0] q);
        gf4_product = (p & q) ^ {2{^p & ^q}};
    endfunction

    // This is also the inverse, since p^3 = 1.
    function automatic [1:0] gf4_square(input [1:0] p);
        gf4_square = {p[0], p[1]};
    endfunction

    function automatic [1:0] gf4_times_w(input [1:0] p);
        gf4_times_w = {^p, p[1]};
    endfunction

    function automatic [1:0] gf4_times_w2(input [1:0] p);
        gf4_times_w2 = {p[0], ^p};
    endfunction

    function automatic [3:0] gf16_product(input [3:0] p, input [3:0] q);
        reg [1:0] e;
        begin
            e = gf4_times_w2(gf4_product(p[3:2] ^ p[1:0], q[3:2] ^ q[1:0]));
            gf16_product = {gf4_product(p[3:2], q[3:2]) ^ e, gf4_product(p[1:0], q[1:0]) ^ e};
        end
    endfunction

    function automatic [3:0] gf16_inverse(input [3:0] p);
        reg [1:0] m;
        begin
            m = gf4_product(p[3:2], p[1:0]) ^ gf4_times_w2(gf4_square(p[3:2] ^ p[1:0]));
            gf16_inverse = {gf4_product(p[1:0], gf4_square(m)), gf4_product(p[3:2], gf4_square(m))};
        end
    endfunction

    // wz p^2.
    function automatic [3:0] gf16_square_times_wz(input [3:0] p);
        gf16_square_times_wz = {gf4_square(p[3:2] ^ p[1:0]), gf4_times_w(gf4_square(p[1:0]))};
    endfunction

    wire [3:0] high, low;
    aes_into_tower into_tower (.inverse(inverse), .x(in), .y({high, low}));

    wire [3:0] norm       = gf16_product(high, low) ^ gf16_square_times_wz(high ^ low);
    wire [3:0] over_norm  = gf16_inverse(norm);
    wire [7:0] reciprocal = {gf16_product(low, over_norm), gf16_product(high, over_norm)};

    aes_out_of_tower out_of_tower (.inverse(inverse), .x(reciprocal), .y(out));
endmodule
