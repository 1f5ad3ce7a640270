// Recognises the six instructions, picks their registers, and counts their cycles.
//
//   1111 100r rrrr 1ddd   AESSBOX      Rd r16-r23
//   1111 101r rrrd 1ddd   AESINVSBOX   Rd r2-r17, Rr r16-r31
//   1111 110m vddd 1rrr   AESENC, or with m AESDEC; (1), or with v (2)
//                                      Rd even r2-r16, Rr odd r3-r17
module aes_decoder (
    input  wire        clock,
    input  wire        execute,
    input  wire [15:0] opcode,
    // To the core; see aes_extension.v.
    output wire        claimed,
    output wire        stall,
    output wire [4:0]  operand_register,
    output wire [4:0]  addend_register,
    output wire [4:0]  result_register,
    output wire        write_result,
    output wire        write_r0,
    // To the unit; see aes_unit.v.
    output wire        mix,
    output wire        decrypt,
    output wire        variant_2,
    output reg         second_cycle
);
    // The register among r2-r17 that equals the field modulo 16.
    function automatic [4:0] state_register(input [3:0] field);
        state_register = {field[3:1] == 3'd0, field};
    endfunction

    wire aesinvsbox = opcode[9];

    assign claimed   = execute & (opcode[15:11] == 5'b11111) & (opcode[10:9] != 2'b11) & opcode[3];
    assign mix       = opcode[10];
    assign decrypt   = mix ? opcode[8] : aesinvsbox;
    assign variant_2 = opcode[7];

    wire [3:0] mix_field   = second_cycle ? {opcode[2:0], 1'b1} : {opcode[6:4], 1'b0};
    wire [3:0] state_field = mix ? mix_field : {opcode[4], opcode[2:0]};

    assign operand_register = mix | aesinvsbox ? state_register(state_field) : opcode[8:4];
    assign addend_register  = mix        ? {4'd0, second_cycle} :
                              aesinvsbox ? {1'b1, opcode[8:5]} : {2'b10, opcode[2:0]};
    assign result_register  = aesinvsbox ? operand_register : addend_register;

    assign stall        = claimed & mix & ~second_cycle;
    assign write_result = claimed & ~stall;
    assign write_r0     = write_result & mix;

    always @(posedge clock) second_cycle <= stall;
endmodule
