package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.remold.json.JsonArray;
import dev.remold.json.Numbers;
import dev.remold.lang.jq.Computation.Binary;
import dev.remold.lang.jq.Computation.Unary;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions of C's maths library. Results are the same on every machine. */
final class Maths {
    private static final double LN_2 = StrictMath.log(2);

    private Maths() {}

    static @Nullable Node create(String signature, Node[] arguments) {
        DoubleUnaryOperator rounding = rounding(signature);
        if (rounding != null) {
            // An integer is its own result, which a double might not hold.
            return new Unary(in -> in.isIntegralNumber() ? in : Results.of(rounding.applyAsDouble(number(in))));
        }
        DoubleUnaryOperator unary = unary(signature);
        if (unary != null) {
            return new Unary(in -> Results.of(unary.applyAsDouble(number(in))));
        }
        DoubleBinaryOperator binary = binary(signature);
        if (binary != null) {
            return new Binary(
                    arguments[0], arguments[1], (a, b) -> Results.of(binary.applyAsDouble(number(a), number(b))));
        }
        return switch (signature) {
            case "fabs/0" ->
                new Unary(in -> in.isIntegralNumber() ? Values.length(in) : Results.of(Math.abs(number(in))));
            case "pow/2" -> new Binary(arguments[0], arguments[1], Maths::power);
            case "fma/3" ->
                new Computation.Combine(
                        last -> Results.of(Math.fma(number(last[2]), number(last[1]), number(last[0]))),
                        arguments[2],
                        arguments[1],
                        arguments[0]);
            case "frexp/0" -> new Unary(in -> frexp(number(in)));
            case "modf/0" ->
                new Unary(in -> pair(Double.isInfinite(number(in)) ? 0 : number(in) % 1, trunc(number(in))));
            case "lgamma_r/0" ->
                new Unary(in -> pair(SpecialFunctions.logGamma(number(in)), SpecialFunctions.gammaSign(number(in))));
            case "isnan/0" -> new Unary(in -> BooleanNode.valueOf(Results.isNan(in)));
            case "isinfinite/0" -> new Unary(in -> BooleanNode.valueOf(Double.isInfinite(in.doubleValue())));
            case "isnormal/0" ->
                new Unary(in -> BooleanNode.valueOf(
                        Double.isFinite(in.doubleValue()) && Math.abs(in.doubleValue()) >= Double.MIN_NORMAL));
            default -> null;
        };
    }

    private static @Nullable DoubleUnaryOperator rounding(String signature) {
        return switch (signature) {
            case "floor/0" -> Math::floor;
            case "ceil/0" -> Math::ceil;
            case "trunc/0" -> Maths::trunc;
            case "rint/0", "nearbyint/0" -> Math::rint;
            case "round/0" -> x -> trunc(x) + (Math.abs(x % 1) >= 0.5 ? Math.signum(x) : 0);
            default -> null;
        };
    }

    private static @Nullable DoubleUnaryOperator unary(String signature) {
        return switch (signature) {
            case "sqrt/0" -> Math::sqrt;
            case "cbrt/0" -> StrictMath::cbrt;
            case "exp/0" -> StrictMath::exp;
            case "exp2/0" -> x -> StrictMath.pow(2, x);
            case "exp10/0" -> x -> StrictMath.pow(10, x);
            case "expm1/0" -> StrictMath::expm1;
            case "log/0" -> StrictMath::log;
            case "log2/0" ->
                x -> isScalable(x) ? exponent(x) + StrictMath.log(significand(x)) / LN_2 : StrictMath.log(x);
            case "log10/0" -> StrictMath::log10;
            case "log1p/0" -> StrictMath::log1p;
            case "logb/0" -> x -> isScalable(x) ? exponent(x) : StrictMath.log(Math.abs(x));
            case "significand/0" -> Maths::significand;
            case "sin/0" -> StrictMath::sin;
            case "cos/0" -> StrictMath::cos;
            case "tan/0" -> StrictMath::tan;
            case "asin/0" -> StrictMath::asin;
            case "acos/0" -> StrictMath::acos;
            case "atan/0" -> StrictMath::atan;
            case "sinh/0" -> StrictMath::sinh;
            case "cosh/0" -> StrictMath::cosh;
            case "tanh/0" -> StrictMath::tanh;
            case "asinh/0" -> SpecialFunctions::asinh;
            case "acosh/0" -> x -> x < 1 ? Double.NaN : SpecialFunctions.asinh(Math.sqrt(x - 1) * Math.sqrt(x + 1));
            case "atanh/0" -> x -> (StrictMath.log1p(x) - StrictMath.log1p(-x)) / 2;
            case "gamma/0", "lgamma/0" -> SpecialFunctions::logGamma;
            case "tgamma/0" -> SpecialFunctions::gamma;
            case "erf/0" -> SpecialFunctions::erf;
            case "erfc/0" -> SpecialFunctions::erfc;
            case "j0/0" -> x -> SpecialFunctions.besselJ(0, x);
            case "j1/0" -> x -> SpecialFunctions.besselJ(1, x);
            case "y0/0" -> x -> SpecialFunctions.besselY(0, x);
            case "y1/0" -> x -> SpecialFunctions.besselY(1, x);
            default -> null;
        };
    }

    private static @Nullable DoubleBinaryOperator binary(String signature) {
        return switch (signature) {
            case "atan2/2" -> StrictMath::atan2;
            case "hypot/2" -> StrictMath::hypot;
            case "copysign/2" -> Math::copySign;
            case "drem/2", "remainder/2" -> StrictMath::IEEEremainder;
            case "fmod/2" -> (x, y) -> x % y;
            case "fdim/2" -> (x, y) -> x <= y ? 0 : x - y;
            case "fmax/2" -> (x, y) -> Double.isNaN(x) || y > x ? y : x;
            case "fmin/2" -> (x, y) -> Double.isNaN(x) || y < x ? y : x;
            case "nextafter/2", "nexttoward/2" -> Math::nextAfter;
            case "ldexp/2", "scalbln/2" -> (x, y) -> Math.scalb(x, (int) y);
            case "scalb/2" -> (x, y) -> y == Math.rint(y) ? Math.scalb(x, (int) y) : Double.NaN;
            case "jn/2" -> (order, x) -> SpecialFunctions.besselJ((int) order, x);
            case "yn/2" -> (order, x) -> SpecialFunctions.besselY((int) order, x);
            default -> null;
        };
    }

    private static double number(JsonNode value) {
        if (!value.isNumber()) {
            throw JqError.about(value, "number required");
        }
        return Numbers.toDouble(value);
    }

    /** A power of integers is exact while it fits 64 bits. */
    private static JsonNode power(JsonNode base, JsonNode exponent) {
        double x = number(base);
        double y = number(exponent);
        double power = x == 1 ? 1 : StrictMath.pow(x, y);
        return Numbers.isLong(base)
                        && Numbers.isLong(exponent)
                        && y > 0
                        && Math.abs(power) > 0x1p53
                        && Math.abs(power) < 0x1p63
                ? Numbers.of(base.bigIntegerValue().pow((int) y))
                : Results.of(power);
    }

    private static double trunc(double x) {
        return x < 0 ? Math.ceil(x) : Math.floor(x);
    }

    private static boolean isScalable(double x) {
        return x != 0 && Double.isFinite(x);
    }

    private static int exponent(double x) {
        return Math.abs(x) < Double.MIN_NORMAL ? Math.getExponent(x * 0x1p54) - 54 : Math.getExponent(x);
    }

    private static double significand(double x) {
        return isScalable(x) ? Math.scalb(x, -exponent(x)) : x;
    }

    private static JsonNode frexp(double x) {
        return isScalable(x) ? pair(significand(x) / 2, exponent(x) + 1) : pair(x, 0);
    }

    private static JsonNode pair(double first, double second) {
        return JsonArray.wrap(Results.of(first), Results.of(second));
    }
}
