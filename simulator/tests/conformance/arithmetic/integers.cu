// Integer, bit and video instructions.
#include "table.cuh"

// clang-format off
#define PREDICATES(text) "{ .reg .pred p, q, r; " text " selp.b32 %0, 1, 0, p; @q or.b32 %0, %0, 2; }"
#define SETP(form, K) TEXT2("setp." form, PREDICATES("setp." form " p|q, %1, %2;"), I32, K, K)
#define LOGIC(op) TEXT2(op ".pred", PREDICATES("setp.lt.s32 q, %1, 0; setp.lt.s32 r, %2, 0; " op ".pred p, q, r;"), I32, I32, I32)
#define COMBINED(op) TEXT3("setp.lt." op ".s32", PREDICATES("setp.lt.s32 p, %3, 0; setp.lt." op ".s32 p|q, %1, %2, !p;"), I32, I32, I32, I32)
// Runs `second` on the flag that `first` leaves, then adds in the flag that it leaves itself.
#define CHAIN(first, second, third, t, K) \
    TEXT3(first "." t " " second "." t, "{ .reg ." t " x; " first "." t " x, %1, %2; " second "." t " x, %3, %2" third "; addc." t " %0, x, x; }", K, K, K, K)
#define VIDEO(text) TEXT3(text, text ";", I32, I32, I32, I32)

#define ANY_SIGN(t, K) \
    PTX2("add." t, K, K, K) PTX2("sub." t, K, K, K) PTX2("mul.lo." t, K, K, K) PTX2("mul.hi." t, K, K, K) \
    PTX3("mad.lo." t, K, K, K, K) PTX3("mad.hi." t, K, K, K, K) PTX3("sad." t, K, K, K, K) \
    PTX2("div." t, K, K, K) PTX2("rem." t, K, K, K) PTX2("min." t, K, K, K) PTX2("max." t, K, K, K) \
    PTX2("shr." t, K, K, Count) \
    SETP("eq." t, K) SETP("ne." t, K) SETP("lt." t, K) SETP("le." t, K) SETP("gt." t, K) SETP("ge." t, K)
#define WIDTH(n, K) \
    ANY_SIGN("u" n, K) ANY_SIGN("s" n, K) PTX1("abs.s" n, K, K) PTX1("neg.s" n, K, K) \
    PTX2("and.b" n, K, K, K) PTX2("or.b" n, K, K, K) PTX2("xor.b" n, K, K, K) PTX1("not.b" n, K, K) \
    PTX1("cnot.b" n, K, K) PTX2("shl.b" n, K, K, Count) PTX2("shr.b" n, K, K, Count) \
    PTX3("slct.b" n ".s32", K, K, K, I32) PTX2("set.lt.u32.s" n, I32, K, K) PTX2("set.hs.f32.u" n, F32, K, K) \
    TEXT3("selp.b" n, "{ .reg .pred p; setp.lt.s32 p, %3, 0; selp.b" n " %0, %1, %2, p; }", K, K, K, I32)
#define FIELDS(n, K) \
    PTX1("popc.b" n, I32, K) PTX1("clz.b" n, I32, K) PTX1("brev.b" n, K, K) \
    PTX1("bfind.u" n, I32, K) PTX1("bfind.s" n, I32, K) PTX1("bfind.shiftamt.u" n, I32, K) PTX1("bfind.shiftamt.s" n, I32, K) \
    PTX3("bfe.u" n, K, K, Count, Count) PTX3("bfe.s" n, K, K, Count, Count) PTX4("bfi.b" n, K, K, K, Count, Count) \
    CHAIN("add.cc", "addc.cc", "", "u" n, K) CHAIN("add.cc", "addc", "", "s" n, K) CHAIN("sub.cc", "subc.cc", "", "u" n, K) \
    CHAIN("add.cc", "subc", "", "u" n, K) CHAIN("add.cc", "mad.lo.cc", ", %1", "u" n, K) \
    CHAIN("add.cc", "madc.hi.cc", ", %1", "u" n, K) CHAIN("add.cc", "madc.hi.cc", ", %1", "s" n, K) \
    CHAIN("add.cc", "madc.lo", ", %1", "u" n, K)
#define BY_SIGN(s) \
    PTX2("mul.wide." s "16", I32, I16, I16) PTX2("mul.wide." s "32", I64, I32, I32) \
    PTX3("mad.wide." s "16", I32, I16, I16, I32) PTX3("mad.wide." s "32", I64, I32, I32, I64) \
    PTX2("mul24.lo." s "32", I32, I32, I32) PTX2("mul24.hi." s "32", I32, I32, I32) \
    WORDS("mad24.lo." s "32") WORDS("mad24.hi." s "32") \
    PTX2("szext.clamp." s "32", I32, I32, Count) PTX2("szext.wrap." s "32", I32, I32, Count) \
    WORDS("dp4a." s "32.u32") WORDS("dp4a." s "32.s32") WORDS("dp2a.lo." s "32.u32") WORDS("dp2a.hi." s "32.s32")
#define WORDS(mnemonic) PTX3(mnemonic, I32, I32, I32, I32)
#define PACKED(op) \
    WORDS(op "2.u32.u32.u32") WORDS(op "2.s32.s32.s32.sat") WORDS(op "2.s32.u32.s32.add") \
    WORDS(op "4.s32.s32.s32") WORDS(op "4.u32.s32.u32.sat") WORDS(op "4.u32.u32.u32.add")
#define SINGLE(op) \
    VIDEO(op ".s32.u32.s32.sat %0, %1.b1, %2.h1") VIDEO(op ".u32.u32.u32.add %0, %1, %2, %3") \
    VIDEO(op ".s32.s32.s32.sat %0, %1, %2") VIDEO(op ".s32.s32.s32.min %0, %1.h0, %2.b2, %3") \
    VIDEO(op ".u32.s32.s32 %0.h0, %1.b0, %2.h0, %3")

__host__ __device__ void operations(Table& table) {
    WIDTH("16", I16) WIDTH("32", I32) WIDTH("64", I64)
    FIELDS("32", I32) FIELDS("64", I64)
    BY_SIGN("u") BY_SIGN("s")
    PTX2("add.sat.s32", I32, I32, I32) PTX2("sub.sat.s32", I32, I32, I32) WORDS("mad.hi.sat.s32") WORDS("mad24.hi.sat.s32")
    SETP("lo.u32", I32) SETP("ls.u32", I32) SETP("hi.u32", I32) SETP("hs.u32", I32) SETP("eq.b16", I16) SETP("ne.b64", I64)
    LOGIC("and") LOGIC("or") LOGIC("xor") COMBINED("and") COMBINED("or") COMBINED("xor")
    TEXT1("not.pred", PREDICATES("setp.lt.s32 q, %1, 0; not.pred p, q;"), I32, I32)
    TEXT3("lop3 0x96", "lop3.b32 %0, %1, %2, %3, 0x96;", I32, I32, I32, I32)
    TEXT3("lop3 0x1b", "lop3.b32 %0, %1, %2, %3, 0x1b;", I32, I32, I32, I32)
    TEXT3("lop3.or", PREDICATES("setp.lt.s32 q, %3, 0; lop3.or.b32 _|p, %1, %2, %3, 0x40, q;"), I32, I32, I32, I32)
    TEXT3("fns.b32", "{ .reg .s32 n; sub.s32 n, %3, 16; shr.s32 n, n, 1; fns.b32 %0, %1, %2, n; }", I32, I32, Bit, Bit)
    PTX2("bmsk.clamp.b32", I32, Count, Count) PTX2("bmsk.wrap.b32", I32, Count, Count)
    PTX3("shf.l.clamp.b32", I32, I32, I32, Count) PTX3("shf.l.wrap.b32", I32, I32, I32, Count)
    PTX3("shf.r.clamp.b32", I32, I32, I32, Count) PTX3("shf.r.wrap.b32", I32, I32, I32, Count)
    WORDS("prmt.b32") WORDS("prmt.b32.f4e") WORDS("prmt.b32.b4e") WORDS("prmt.b32.rc8") WORDS("prmt.b32.ecl")
    WORDS("prmt.b32.ecr") WORDS("prmt.b32.rc16")

    PACKED("vadd") PACKED("vsub") PACKED("vavrg") PACKED("vabsdiff") PACKED("vmin") PACKED("vmax")
    WORDS("vset2.u32.u32.lt") WORDS("vset2.s32.s32.ge.add") WORDS("vset4.s32.u32.ne") WORDS("vset4.u32.u32.gt.add")
    VIDEO("vadd2.u32.u32.u32 %0.h1, %1.h02, %2.h13, %3") VIDEO("vsub4.s32.s32.s32.sat %0.b20, %1.b0426, %2.b7135, %3")
    SINGLE("vadd") SINGLE("vsub") SINGLE("vabsdiff") SINGLE("vmin") SINGLE("vmax")
    VIDEO("vset.s32.u32.le %0, %1, %2") VIDEO("vset.u32.u32.eq.add %0, %1.b0, %2.b1, %3")
    VIDEO("vshl.u32.u32.u32.clamp.add %0, %1, %2, %3") VIDEO("vshr.u32.u32.u32.clamp.add %0, %1, %2, %3")
    VIDEO("vshl.s32.s32.u32.sat.wrap %0, %1.h0, %2.b0") VIDEO("vshr.s32.s32.u32.wrap %0, %1, %2")
    VIDEO("vmad.u32.u32.u32 %0, %1.h0, %2.h1, %3") VIDEO("vmad.s32.s32.u32.sat %0, %1, %2.b1, %3")
    TEXT3("vmad.po.shr7", "vmad.u32.u32.u32.po.shr7 %0, %1.h0, %2.b0, %3;", I32, I32, I32, Bit)
    VIDEO("vmad.s32.s32.s32.sat.shr15 %0, %1, %2.h0, %3")
}
// clang-format on
