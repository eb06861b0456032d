"""Writes random const-expressions on values near the ends of each type, where a verdict depends on the result."""

from random import Random

# The types of the parameters: T is a scalar or vector, V a vector, S a scalar, M a matrix, U is T's shape of u32,
# I is T's shape of i32, and u is one u32.
FLOAT_FUNCTIONS = {
    "T": """abs acos acosh asin asinh atan atanh ceil cos cosh degrees exp exp2 floor fract frexp inverseSqrt length log
        log2 modf quantizeToF16 radians round saturate sign sin sinh sqrt tan tanh trunc -""",
    "TT": "atan2 distance max min pow step + - * / % <",
    "TTT": "clamp fma mix smoothstep",
    "TI": "ldexp",
    "V": "normalize pack2x16float pack4x8snorm pack2x16unorm",
    "VV": "cross dot reflect",
    "VS": "+ * / %",
    "VVV": "faceForward",
    "VVS": "mix refract",
    "M": "determinant",
    "MM": "* + -",
    "MV": "*",
    "SM": "*",
}
INTEGER_FUNCTIONS = {
    "T": "abs sign countOneBits firstLeadingBit reverseBits unpack2x16float pack4xI8Clamp - ~",
    "TT": "max + - * / % & <",
    "TU": "<< >>",
    "TTT": "clamp",
    "VV": "dot",
    "VS": "+ * / %",
    "Tuu": "extractBits",
}
FLOATS = {
    "": "5e-324 1e-160 1e-46 65504.5 65520.0 3.4028235e38 3.5e38 709.0 711.0 1e154 1e155 1.7976931348623157e308",
    "f": "1e-45 1.2e-38 1e-20 88.0 89.0 90.0 128.0 65504.0 65519.0 65520.0 4294967296.0 1e19 2e19 1e38 3.4028234e38",
    "h": "6e-8 6.2e-5 0.004 11.0 12.0 16.0 181.0 255.0 256.0 32768.0 65504.0",
}
INTEGERS = {
    "": "15 16 17 63 64 127 128 129 1024 1025 2147483647 2147483648 4294967295 4294967296 9223372036854775807",
    "i": "15 16 17 30 31 32 128 129 1024 1025 46341 1073741824 2139095040 2147483647",
    "u": "16 30 31 32 33 63 64 31744 65536 2139095040 2147483648 4294967295",
}


def random_module(random: Random) -> str:
    is_float = random.random() < 0.7
    suffix = random.choice(list(FLOATS if is_float else INTEGERS))
    size = random.randint(2, 4)
    width = random.choice([1, size])

    def scalar(is_float: bool, suffix: str) -> str:
        ordinary = "0.0 0.5 1.0 1.0 2.0 10.0" if is_float else "0 1 1 2"
        edges = (FLOATS if is_float else INTEGERS)[suffix]
        text = random.choice(random.choice([ordinary, edges]).split()) + suffix
        if suffix == "u" or random.random() < 0.7:
            return text
        return f"(-{text})" if is_float else f"(-{text} - {random.randrange(2)})"

    def vector(count: int, is_float: bool, suffix: str) -> str:
        lanes = ", ".join(scalar(is_float, suffix) for _ in range(random.choice([1, count])))
        return lanes if count == 1 else f"vec{count}({lanes})"

    def argument(kind: str) -> str:
        if kind == "M":
            return f"mat{size}x{size}({', '.join(vector(size, True, suffix) for _ in range(size))})"
        if kind in "UuI":
            return vector(1 if kind == "u" else width, False, random.choice(["", "i" if kind == "I" else "u"]))
        return vector({"T": width, "V": size, "S": 1}[kind], is_float, suffix if random.random() < 0.9 else "")

    table = FLOAT_FUNCTIONS if is_float else INTEGER_FUNCTIONS
    kinds, name = random.choice([(kinds, name) for kinds, names in table.items() for name in names.split()])
    if random.random() < 0.1:
        kinds, name = "S", random.choice(["{}", "bitcast<{}>"]).format(random.choice(["i32", "u32", "f32", "f16"]))
    arguments = [argument(kind) for kind in kinds]
    if name[0].isalpha() or len(arguments) == 1:
        return f"enable f16;\nconst c = {name}({', '.join(arguments)});\n"
    return f"enable f16;\nconst c = {arguments[0]} {name} {arguments[1]};\n"
