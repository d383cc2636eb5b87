// Managed memory. managed.out follows from the runtime API's reference; it was not recorded on a GPU.
#include "probe.cuh"

struct Link {
    Link* next;
    int value;
};

__managed__ int total = 5;
__managed__ int table[4] = {1, 2, 3, 4};

__global__ void add_up(const Link* link) {
    for (; link != nullptr; link = link->next) total += link->value;
}
__global__ void square(int* data) { data[threadIdx.x] *= data[threadIdx.x]; }

static void variables() {
    VALUE(total);
    Link* head;
    OK(cudaMallocManaged(&head, sizeof(Link)));
    OK(cudaMallocManaged(&head->next, sizeof(Link), cudaMemAttachHost));
    head->value = 10;
    *head->next = {nullptr, 200};
    total += 3000;
    add_up<<<1, 1>>>(head);
    square<<<1, 4>>>(table);
    OK(cudaDeviceSynchronize());
    VALUE(total);
    print_ints("table", table, 4);
    const int seven = 7;
    OK(cudaMemcpyToSymbol(total, &seven, sizeof seven));
    VALUE(total);
    OK(cudaFree(head->next));
    OK(cudaFree(head));
}

static void hints() {
    const cudaMemLocation device = {cudaMemLocationTypeDevice, 0}, host = {cudaMemLocationTypeHost, 0};
    const size_t bytes = 3 * sizeof(int);
    int* data;
    cudaStream_t stream;
    cudaPointerAttributes attributes;
    OK(cudaStreamCreate(&stream));
    OK(cudaMallocManaged(&data, bytes));
    OK(cudaPointerGetAttributes(&attributes, data));
    VALUE(attributes.type == cudaMemoryTypeManaged && attributes.hostPointer == attributes.devicePointer);
    const auto show_range = [&] {
        std::printf("read mostly, preferred, last prefetch, accessed by:");
        for (auto attribute : {cudaMemRangeAttributeReadMostly, cudaMemRangeAttributePreferredLocation,
                               cudaMemRangeAttributeLastPrefetchLocation, cudaMemRangeAttributeAccessedBy}) {
            int value = 99;
            OK(cudaMemRangeGetAttribute(&value, sizeof value, attribute, data, bytes));
            std::printf(" %d", value);
        }
        std::printf("\n");
    };
    show_range();
    for (int i = 0; i < 3; ++i) data[i] = i + 5;
    OK(cudaMemAdvise(data, bytes, cudaMemAdviseSetReadMostly, device));
    OK(cudaMemAdvise(data, bytes, cudaMemAdviseSetPreferredLocation, device));
    OK(cudaMemAdvise(data, bytes, cudaMemAdviseSetAccessedBy, device));
    OK(cudaStreamAttachMemAsync(stream, data));
    OK(cudaMemPrefetchAsync(data, bytes, device, 0, stream));
    square<<<1, 3, 0, stream>>>(data);
    OK(cudaMemPrefetchAsync(data, bytes, host, 0, stream));
    OK(cudaStreamSynchronize(stream));
    std::printf("squares: %d %d %d\n", data[0], data[1], data[2]);
    show_range();
    OK(cudaFree(data));
}

int main() {
    variables();
    hints();
}
