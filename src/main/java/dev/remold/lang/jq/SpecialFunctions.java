package dev.remold.lang.jq;

import static java.lang.StrictMath.PI;
import static java.lang.StrictMath.cos;
import static java.lang.StrictMath.exp;
import static java.lang.StrictMath.log;
import static java.lang.StrictMath.sin;
import static java.lang.StrictMath.sinh;
import static java.lang.StrictMath.sqrt;

import java.util.function.DoubleUnaryOperator;

/** The functions of C's maths library that Java lacks, to about twelve digits. */
final class SpecialFunctions {
    /** From here on, Stirling's series is as good as a double. */
    private static final double STIRLING_FROM = 15;

    /** From here on, Hankel's expansion gives the Bessel functions of order 0 and 1. */
    private static final double HANKEL_FROM = 25;

    private static final int LARGEST_ORDER = 100_000;

    private SpecialFunctions() {}

    static double asinh(double x) {
        double a = Math.abs(x);
        return Math.copySign(a > 1e150 ? log(a) + log(2) : StrictMath.log1p(a + a * a / (1 + sqrt(1 + a * a))), x);
    }

    static double gammaSign(double x) {
        return x < 0 && x != Math.rint(x) && Math.floor(x) % 2 != 0 ? -1 : 1;
    }

    static double gamma(double x) {
        if (x != Math.rint(x) || x > 171) {
            return gammaSign(x) * exp(logGamma(x));
        }
        double factorial = x > 0 ? 1 : x == 0 ? 1 / x : Double.NaN;
        for (int factor = 2; factor < x; factor++) {
            factorial *= factor;
        }
        return factorial;
    }

    /** The logarithm of the absolute value. */
    static double logGamma(double x) {
        if (Double.isInfinite(x) || (x == Math.rint(x) && x < STIRLING_FROM)) {
            return x > 0 && x < STIRLING_FROM ? log(gamma(x)) : Double.POSITIVE_INFINITY;
        }
        if (x < 0) {
            return log(PI / Math.abs(sin(PI * (x % 1)))) - logGamma(1 - x);
        }
        double z = x;
        double shifted = 1;
        for (; z < STIRLING_FROM; z++) {
            shifted *= z;
        }
        double w = 1 / (z * z);
        double series = (1 / 12.0 - w * (1 / 360.0 - w * (1 / 1260.0 - w * (1 / 1680.0 - w / 1188)))) / z;
        return (z - 0.5) * log(z) - z + log(2 * PI) / 2 + series - log(shifted);
    }

    static double erf(double x) {
        if (Math.abs(x) >= 2) {
            return Math.copySign(1 - erfc(Math.abs(x)), x);
        }
        double sum = 0;
        double term = x;
        for (int n = 1; n < 50; n++) {
            sum += term;
            term *= 2 * x * x / (2 * n + 1);
        }
        return 2 / sqrt(PI) * exp(-x * x) * sum;
    }

    static double erfc(double x) {
        if (x < 2 || Double.isNaN(x)) {
            return 1 - erf(x);
        }
        double fraction = x;
        for (int n = 100; n > 0; n--) {
            fraction = x + n / 2.0 / fraction;
        }
        return exp(-x * x) / sqrt(PI) / fraction;
    }

    static double besselJ(int order, double x) {
        int n = checked(order);
        double sign = n % 2 == 1 && (order < 0) != (x < 0) ? -1 : 1;
        double a = Math.abs(x);
        if (a == 0 || !Double.isFinite(a)) {
            return a == 0 && n == 0 ? 1 : Double.isNaN(a) ? a : 0;
        }
        if (a >= HANKEL_FROM && a > n) {
            return sign * upwards(n, a, hankel(0, a, 0), hankel(1, a, 0));
        }
        // Miller's way: recur downwards on the ratios of neighbouring orders, then scale by a known sum.
        double ratio = 0;
        double product = 1;
        double evenSum = 0;
        for (int k = n + 80 + (int) (4 * sqrt(n)); k > 0; k--) {
            ratio = a / (2 * k - a * ratio);
            product *= k <= n ? ratio : 1;
            evenSum = ratio * (evenSum + (k % 2 == 0 ? 2 : 0));
        }
        return sign * product / (1 + evenSum);
    }

    static double besselY(int order, double x) {
        int n = checked(order);
        double sign = n % 2 == 1 && order < 0 ? -1 : 1;
        if (x <= 0 || !Double.isFinite(x)) {
            return x == 0 ? sign * Double.NEGATIVE_INFINITY : x > 0 ? 0 : Double.NaN;
        }
        return sign * upwards(n, x, lowOrderY(0, x), lowOrderY(1, x));
    }

    private static int checked(int order) {
        if (order > LARGEST_ORDER || order < -LARGEST_ORDER) {
            throw new JqError("the order of a Bessel function may be at most " + LARGEST_ORDER);
        }
        return Math.abs(order);
    }

    private static double upwards(int n, double x, double orderZero, double orderOne) {
        double current = orderZero;
        double next = orderOne;
        for (int k = 1; k <= n && !Double.isInfinite(current); k++) {
            double following = 2 * k / x * next - current;
            current = next;
            next = following;
        }
        return current;
    }

    private static double lowOrderY(int n, double x) {
        if (x >= HANKEL_FROM) {
            return hankel(n, x, PI / 2);
        }
        double oscillating = integral(t -> sin(x * sin(t) - n * t), PI);
        double decaying = integral(t -> (n == 0 ? 2 : 2 * sinh(t)) * exp(-x * sinh(t)), asinh(50 / x));
        return (oscillating - decaying) / PI;
    }

    /** J with a phase of zero, and Y with a quarter turn. */
    private static double hankel(int n, double x, double phase) {
        double sum = 0;
        double term = 1;
        for (int k = 0; k < 25; k++) {
            double shift = (k - n - 0.5) * PI / 2 - phase;
            sum += term * (cos(x) * cos(shift) - sin(x) * sin(shift));
            term *= (4.0 * n * n - (2 * k + 1) * (2 * k + 1)) / ((k + 1) * 8 * x);
        }
        return sqrt(2 / (PI * x)) * sum;
    }

    /** From zero to {@code end}, by the tanh-sinh rule. */
    private static double integral(DoubleUnaryOperator function, double end) {
        int steps = 128;
        double sum = 0;
        for (int i = -4 * steps; i <= 4 * steps; i++) {
            double t = (double) i / steps;
            double u = PI / 2 * sinh(t);
            double weight = PI / 4 * StrictMath.cosh(t) / (StrictMath.cosh(u) * StrictMath.cosh(u));
            sum += weight * function.applyAsDouble(end / (1 + exp(-2 * u)));
        }
        return sum * end / steps;
    }
}
