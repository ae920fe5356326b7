// Reads and writes C++'s types through the functions above.
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

namespace judge_driver {

// Made for each node class, with `fill` and `describe`.
template <class T>
struct Links;

template <class T, class = void>
constexpr bool has_elements = false;
template <class T>
constexpr bool has_elements<T, std::void_t<typename T::value_type>> = true;

template <class T, class = void>
constexpr bool is_set = false;
template <class T>
constexpr bool is_set<T, std::void_t<typename T::key_type>> = true;

// A pair, a tuple or a std::array.
template <class T, class = void>
constexpr bool has_fixed_size = false;
template <class T>
constexpr bool has_fixed_size<T, std::void_t<decltype(std::tuple_size<T>::value)>> = true;

// A user's own class may have any of the usual constructors.
template <class T>
void* make() {
    if constexpr (std::is_default_constructible_v<T>) return new T();
    else if constexpr (std::is_constructible_v<T, int>) return new T(0);
    else return __builtin_memset(operator new(sizeof(T)), 0, sizeof(T));
}

template <class T>
__attribute__((cold, noinline)) T read() {
    if constexpr (std::is_same_v<T, char>) {
        return judge_char();
    } else if constexpr (std::is_integral_v<T>) {
        return T(judge_integer());
    } else if constexpr (std::is_floating_point_v<T>) {
        return T(judge_double());
    } else if constexpr (std::is_same_v<T, std::string>) {
        T text(judge_integer(), '\0');
        judge_bytes(&text[0], text.size());
        return text;
    } else if constexpr (std::is_convertible_v<char*, T>) {
        return judge_string();
    } else if constexpr (std::is_pointer_v<T>) {
        using Class = std::remove_pointer_t<T>;
        return static_cast<T>(judge_node(judge_driver::make<Class>, Links<Class>::fill));
    } else if constexpr (has_fixed_size<T>) {
        const long long given = judge_integer(), size = std::tuple_size<T>::value;
        if (given != size) {
            fprintf(stderr, "\njudge-driver: the case has an array of %lld, but the function takes %lld\n", given, size);
            exit(1);
        }
        T values{};
        auto fill = [](auto& part) { part = judge_driver::read<std::decay_t<decltype(part)>>(); };
        if constexpr (has_elements<T>) for (auto& part : values) fill(part);
        else std::apply([&](auto&... parts) { (fill(parts), ...); }, values);
        return values;
    } else if constexpr (is_set<T>) {
        T values;
        for (long long left = judge_integer(); left > 0; --left) values.insert(judge_driver::read<typename T::key_type>());
        return values;
    } else {
        T values(static_cast<std::size_t>(judge_integer()));
        for (auto&& value : values) value = judge_driver::read<typename T::value_type>();
        return values;
    }
}

template <class T>
__attribute__((cold, noinline)) void write(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        judge_put(value ? "true" : "false");
    } else if constexpr (std::is_same_v<T, char>) {
        judge_put_char(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        judge_put_double(double(value));
    } else if constexpr (std::is_unsigned_v<T>) {
        judge_put_unsigned(value);
    } else if constexpr (std::is_integral_v<T>) {
        judge_put_integer(value);
    } else if constexpr (std::is_convertible_v<T, const char*>) {
        judge_put_string(value);
    } else if constexpr (std::is_pointer_v<T>) {
        judge_put_node(value, Links<std::remove_const_t<std::remove_pointer_t<T>>>::describe);
    } else if constexpr (std::is_convertible_v<const char*, T>) {
        judge_put_bytes(value.data(), value.size());
    } else {
        const char* separator = "";
        judge_put("[");
        auto put = [&](const auto& element) {
            judge_put(separator);
            judge_driver::write(element);
            separator = ",";
        };
        if constexpr (has_elements<T>) for (const typename T::value_type& element : value) put(element);
        else std::apply([&](const auto&... parts) { (put(parts), ...); }, value);
        judge_put("]");
    }
}

template <class List>
void read_links(List& links) {
    links = List(static_cast<std::size_t>(judge_integer()));
    for (auto& link : links) link = static_cast<typename List::value_type>(judge_link());
}

template <class List>
void write_links(const List& links) {
    const char* separator = "";
    judge_put(",[");
    for (auto link : links) {
        judge_put_link(separator, link);
        separator = ",";
    }
    judge_put("]");
}

// The object is on the heap, because solutions keep large arrays in their class.
template <class T>
struct Owned {
    T* object;
    ~Owned() { delete object; }
};

// Stands for a local array of variable size. `sizes` has its bytes, those of a row, and so on.
template <class T, int Levels>
struct View {
    T* data;
    const std::size_t* sizes;
    auto operator[](std::ptrdiff_t index) const {
        T* part = data + index * std::ptrdiff_t(sizes[1] / sizeof(T));
        if constexpr (Levels == 2) return part;
        else return View<T, Levels - 1>{part, sizes + 1};
    }
    operator void*() const { return data; }
    void operator&() const = delete;
};

template <int Levels, class T>
View<T, Levels> view(T* data, const std::size_t* sizes) {
    return {data, sizes};
}

}  // namespace judge_driver

